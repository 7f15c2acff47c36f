"""What holds for each page of the menu: axe-core finds nothing serious, and random use loses nothing.

TILEWRIGHT_TEST_SEEDS and TILEWRIGHT_TEST_STEPS make the random test longer.
"""

import os
from pathlib import Path
from random import Random

import pytest

from tests.browser.steps import PAGES, analyse, check_sums, go_to, mishap, settle
from tests.web.serving import GCG, MIDDLE, act, advance, client_for, ok, start

ROOT = Path(__file__).parents[2]
AXE = ROOT / "node_modules/axe-core/axe.min.js"
SEEDS = range(int(os.environ.get("TILEWRIGHT_TEST_SEEDS", "1")))
STEPS = int(os.environ.get("TILEWRIGHT_TEST_STEPS", "5"))
STEPS_A_CHECK = 5
PROBES = (Path(__file__).parent / "probes.js").read_text()


@pytest.fixture(scope="module")
def addresses(link):
    """Where each page has most to show. A page that is not named here is tried as it opens."""
    with client_for(link) as api:
        ok(api.post("my-games", content=GCG))
        ok(api.post("cards", json={"words": ["retains", "quiz", "dog"]}))
        finished = ok(act(api, advance(api, advance(api, start(api))), "resign"))

        def address(name):
            if name == "play":
                game = advance(api, start(api, first="engine", challenge="5pt", minutes=25))
                return f"#/play?game={game['id']}"
            return {
                "lobby": "#/play",
                "analyse": analyse(MIDDLE, line="1_7H ANALOGS*1_I2 ANALOGS_EEIRTUV/", at=2),
                "review": f"#/review?game={finished['id']}",
                "scavenge": "#/scavenge?hand=QUIZDOGSCAT%3F&words=DOG+ZQ",
                "words": "#/words?text=aeinrs%3F",
            }.get(name, f"#/{name}")

        yield address


def serious_faults(page):
    """In the light theme; and for contrast, which is all that a theme changes, in the dark one too."""
    settle(page)
    return page.evaluate("() => probes.seriousFaults()")


def test_axe_finds_nothing_serious_and_nothing_is_wider_than_a_phone(page, addresses):
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("axe-core is missing: run `npm install`")
    page.goto("#/api")
    page.evaluate(AXE.read_text())
    page.evaluate(PROBES)
    laptop, faults = page.viewport_size, {}
    for name in *PAGES, "lobby":
        page.goto(addresses(name))
        settle(page)
        if name == "analyse":
            page.locator(".moves tbody tr").first.click()
            page.get_by_role("button", name="Replies").click()
            page.locator(".heat").first.wait_for()
        faults[name] = serious_faults(page)
        page.set_viewport_size({"width": 375, "height": 553})
        if page.evaluate("document.documentElement.scrollWidth") > 375:
            faults[name].append("wider than a phone")
        page.set_viewport_size(laptop)
    assert len(faults) > 6
    assert not any(faults.values()), "\n".join(f"{name}: {each}" for name in faults for each in faults[name])


def do_something(page, chance):
    """One thing that a person might do, perhaps over a bad connection. Gives its description."""
    trouble = chance.choice([None, None, "slow", "lost"])
    if trouble:
        mishap(page, "api/", trouble)
    target = page.evaluate("shares => probes.choose(...shares)", [chance.random(), chance.random()])
    if target is None or target["kind"] == "select":
        return f"{target} ({trouble})"
    taps, text, key = chance.choice([1, 1, 2]), "", None
    page.mouse.click(target["x"], target["y"], click_count=taps)
    if target["kind"] != "control":
        text = chance.choice(["12", "7"] if target["kind"] == "number" else ["at", "es", "dog", "ai"])
        page.keyboard.type(text)
        if key := chance.choice([None, None, "Enter", "Backspace"]):
            page.keyboard.press(key)
    return f"{target['name']} ×{taps} {text} {key or ''} ({trouble})"


def leave_and_return(page, chance, name):
    way = chance.choice(["reload", "menu", "back", "back and forward"])
    if way == "reload":
        page.reload()
    elif way == "back and forward":
        page.go_back()
        page.go_forward()
    else:
        go_to(page, "play" if name == "api" else "api")
        settle(page)
        go_to(page, name) if way == "menu" else page.go_back()
    settle(page)
    return way


def losses(page, chance):
    """What differs after leaving the page and coming back, once it has been let finish."""
    settle(page)
    page.evaluate("() => probes.recover()")
    settle(page)
    totals = check_sums(page)
    if page.locator(".duel").count():
        points = [int(text.replace("−", "-")) for text in page.locator(".points").all_inner_texts()]
        assert all(points[seat] == total for seat, total in totals.items())
    before = page.evaluate("probes.work()")
    way = leave_and_return(page, chance, before["page"])
    after = page.evaluate("probes.work()")
    return [
        f"by {way}, {key} went from {before.get(key)!r} to {after.get(key)!r}"
        for key in before | after
        if before.get(key) != after.get(key)
    ]


@pytest.mark.parametrize("seed", SEEDS)
def test_random_use_gives_no_error_and_loses_no_work(page, addresses, seed):
    page.context.add_init_script(PROBES)
    page.goto("#/api")
    failures = []
    for name in *(name for name in PAGES if name != "api"), "lobby":
        chance, story, address = Random(f"{name} {seed}"), [], addresses(name)
        for step in range(STEPS):
            if step % STEPS_A_CHECK == 0 and (not step or address.partition("?")[0] not in page.url):
                page.goto(address)
                settle(page)
            story.append(do_something(page, chance))
            if chance.random() < 0.6:
                settle(page)
            if (step + 1) % STEPS_A_CHECK:
                continue
            found = losses(page, chance) + [each for each in page.faults if "a status of 4" not in each]
            page.faults.clear()
            failures += [f"{name}: {each}, after {'; '.join(story[-STEPS_A_CHECK:])}" for each in found[:3]]
    assert not failures, "\n".join(failures)
