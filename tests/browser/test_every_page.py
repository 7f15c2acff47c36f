"""What holds for each page of the menu: axe-core finds nothing serious, and random use loses nothing.

TILEWRIGHT_TEST_SEEDS and TILEWRIGHT_TEST_STEPS make the random test longer. TILEWRIGHT_TEST_EVERY_VIEW runs
all of axe-core in both themes at both sizes.
"""

import os
import re
from pathlib import Path
from random import Random

import pytest

from tests.browser.steps import PAGES, analyse, check_sums, go_to, mishap, scores, settle, upload
from tests.web.serving import GCG, MIDDLE, act, advance, client_for, lines, ok, start

ROOT = Path(__file__).parents[2]
AXE = ROOT / "node_modules/axe-core/axe.min.js"
SEEDS = range(int(os.environ.get("TILEWRIGHT_TEST_SEEDS", "1")))
STEPS = int(os.environ.get("TILEWRIGHT_TEST_STEPS", "5"))
STEPS_A_CHECK = 5
IS_LONG = bool(os.environ.keys() & {"TILEWRIGHT_TEST_SEEDS", "TILEWRIGHT_TEST_EVERY_VIEW"})
OTHER_VIEWS = ["lobby", *["opener", "amend", "mistakes", "puzzles"] * IS_LONG]
PROBES = (Path(__file__).parent / "probes.js").read_text()


@pytest.fixture(scope="module")
def addresses(link):
    """Where each page has most to show. A page that is not named here is tried as it opens."""
    with client_for(link) as api:
        game = ok(api.post("reviews", content=GCG.replace("+7 7", "+9 8")))["game"]
        lines(api.post(f"reviews/{game}"))
        ok(api.post("cards", json={"words": ["retains", "quiz", "dog"]}))
        ok(act(api, start(api), "resign"))

        def address(name):
            if name == "play":
                begun = advance(api, start(api, first="engine", challenge="5pt", minutes=25))
                return f"#/play?game={begun['id']}"
            return {
                "lobby": "#/play",
                "analyse": analyse(MIDDLE, line="1_7H ANALOGS*1_I2 ANALOGS_EEIRTUV/", at=2),
                "review": f"#/review?game={game}&turn=4",
                "opener": "#/review",
                "amend": f"#/enter?game={game}&turn=2",
                "mistakes": f"#/study?game={game}&turn=3",
                "puzzles": "#/study?tab=puzzles&seed=1",
                "scavenge": "#/scavenge?hand=QUIZDOGSCAT%3F&words=DOG+ZQ",
                "words": "#/words?text=aeinrs%3F",
            }.get(name, f"#/{name}")

        yield address


LAPTOP, PHONE = {"width": 1140, "height": 660}, {"width": 375, "height": 553}
BY_LOOKS = ["color-contrast", "link-in-text-block", "scrollable-region-focusable", "button-name", "link-name"]
"""The rules whose result a theme or a size can change."""
if os.environ.get("TILEWRIGHT_TEST_EVERY_VIEW"):
    VIEWS = DIALOG_VIEWS = [(size, theme, None) for size in (LAPTOP, PHONE) for theme in ("light", "dark")]
else:
    VIEWS, DIALOG_VIEWS = [(LAPTOP, "light", None), (PHONE, "dark", BY_LOOKS)], [(PHONE, "dark", None)]
DIALOGS = {
    "analyse": ["Import", "Share", "Save", "Open", "Add a move", "Add your own…"],
    "play": ["Exchange", "Pass", "Resign"],
    "review": [r"\d+ warnings?"],
    "games": ["Export", "More about .*", "Choose|Change"],
    "amend": ["Score, note"],
    "enter": ["Players and rules", "Time penalties", "Exchange"],
    "study": ["Add cards"],
    "words": ["Make cards"],
    "scavenge": ["blank"],
    "lobby": ["Delete this game"],
}
"""By the names of the buttons that open them."""


@pytest.fixture
def axe(page):
    """Gives what is seriously amiss with the page as it stands, in each of some views."""
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("axe-core is missing: run `npm install`")
    page.goto("#/api")
    page.evaluate(AXE.read_text())
    page.evaluate(PROBES)

    def faults(name, views):
        settle(page)
        for size, theme, rules in views:
            page.set_viewport_size(size)
            given = [theme, rules, IS_LONG or name == "analyse"]
            found = page.evaluate("given => probes.seriousFaults(...given)", given)
            yield from (f"{name}, {theme}, {size['width']} wide: {each}" for each in found)
        page.set_viewport_size(LAPTOP)

    return faults


def test_axe_finds_nothing_serious_in_a_page_or_a_dialog_and_none_is_too_wide(page, addresses, axe):
    faults = []
    for name in *PAGES, *OTHER_VIEWS:
        page.goto(addresses(name))
        settle(page)
        if name == "analyse":
            page.locator(".moves tbody tr").first.click()
            page.get_by_role("button", name="Replies").click()
            page.locator(".heat").first.wait_for()
        faults += axe(name, VIEWS)
        for opener in DIALOGS.get(name, ()):
            if opener.endswith("…"):
                page.get_by_label("Word list").select_option(label=opener)
            else:
                page.get_by_role("button", name=re.compile(f"^{opener}$")).first.press("Enter")
            page.locator("dialog[open]").wait_for()
            faults += axe(f"{name}, {opener}", DIALOG_VIEWS)
            page.keyboard.press("Escape")
    upload(page, "Jo vs Kit\nAT 4")
    page.locator("dialog[open] .board").wait_for()
    faults += axe("a sheet's question", DIALOG_VIEWS)
    page.locator("dialog h2").evaluate("title => { title.style.color = '#888' }")
    assert any("color-contrast" in each for each in axe("a fault made on purpose", DIALOG_VIEWS))
    assert len(PAGES) > 6
    assert not faults, "\n".join(faults)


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
    page.locator(".review [role=status].busy").wait_for(state="detached")
    totals = check_sums(page)
    if page.locator(".duel").count():
        assert all(scores(page)[seat] == total for seat, total in totals.items())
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
    for name in *(name for name in PAGES if name != "api"), *OTHER_VIEWS:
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
