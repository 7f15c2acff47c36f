"""Small screens, fingers, and reaching the app from another device."""

import re

import pytest
from playwright.sync_api import expect

import tilewright as tw
from tests.browser.conftest import LAPTOP, watched_page
from tests.browser.steps import (
    SEED,
    analyse,
    answer,
    button,
    drag_finger,
    go_to,
    is_in_sight,
    letters,
    open_game,
    refusals,
    square,
)
from tests.web.serving import MIDDLE, serving
from tilewright.web.app import create_app

SMALLEST = (375, 553), (553, 375), (667, 331)


def check_fit(phone, *parts):
    """The whole board and each of `parts` show at once, upright and sideways."""
    for width, height in SMALLEST:
        phone.set_viewport_size({"width": width, "height": height})
        phone.evaluate("scrollTo(0, 0)")
        for part in phone.get_by_role("grid"), *parts:
            expect(part).to_be_in_viewport(ratio=0.99)
        assert phone.evaluate("document.documentElement.scrollWidth") == width
    phone.set_viewport_size({"width": 375, "height": 553})


def test_entering_and_correcting_a_board_by_touch(phone):
    def tap_keys(*names):
        for name in names:
            phone.locator(".palette").get_by_role("button", name=re.compile(f"^{name}(,|$)")).tap()

    phone.goto("#/analyse")
    expect(phone.locator("#H8")).to_have_attribute("data-label", "2W")
    drawn = phone.locator("#H8").evaluate("start => getComputedStyle(start, '::before').content")
    assert re.search("★.*(2W|data-label)", drawn)
    phone.tap("#H8")
    tap_keys("H", "blank", "I", "T", "S")
    expect(letters(phone, ".blank")).to_have_text(["I"])
    check_fit(phone, button(phone, "Erase"), phone.get_by_label("Your rack"))
    assert (
        phone.locator(".board small").first.evaluate("value => parseFloat(getComputedStyle(value).fontSize)")
        >= 8
    )
    phone.tap("#J8")
    tap_keys("Erase")
    expect(letters(phone)).to_have_text(list("HIS"))
    phone.tap("#I8")
    tap_keys("I")
    expect(letters(phone, ".blank")).to_have_count(0)
    drag_finger(phone, phone.locator("#K8"), phone.locator("#J8"))
    expect(phone.locator("#J8 b")).to_have_text("S")

    button(phone, "Game").tap()
    check_fit(phone, button(phone, "Import"))
    phone.get_by_label("Your rack").fill("AEGINST")
    phone.keyboard.press("Enter")
    check_fit(phone, button(phone, "Simulate"), phone.get_by_label("Your rack"))
    expect(phone.locator(".moves tbody tr").first).to_be_visible()
    check_fit(phone, phone.locator(".moves tbody tr").first, button(phone, "1 note"))
    button(phone, "1 note").tap()
    expect(phone.get_by_role("dialog")).to_contain_text("The board has tiles but no scores")
    button(phone, "Close").tap()
    phone.locator(".moves tbody tr").nth(8).tap()
    expect(letters(phone, ".preview").first).to_be_in_viewport()

    button(phone, "Try").tap()
    rack = phone.get_by_role("group", name="Rack")
    phone.tap("#G9")
    for step in "A", "T", "#H9", "E", "Recall tiles", "T", "A":
        phone.tap(step) if step[0] == "#" else button(phone if step[1:] else rack, step).tap()
        if step == "E":
            expect(phone.locator("#H9 b")).to_have_text("E")
    expect(phone.locator(".verdict")).to_contain_text("9G TA for")
    check_fit(phone, rack, button(phone, "Play this move"))


def test_their_move_is_tapped_in_on_keys_that_keep_still_and_a_saved_score_stays_yours(phone):
    phone.goto(analyse(MIDDLE, line="1_I2 ANALOGS", at=1))
    button(phone, "Game").tap()
    button(phone, "Save").tap()
    phone.get_by_label("Name").fill("Mum")
    answer(phone, "Save")
    button(phone, "Open").tap()
    expect(phone.locator(".saved .row", has_text="Mum")).to_contain_text("127–64 · their turn")
    answer(phone, "Mum")
    erase, key = button(phone, "Erase"), phone.get_by_role("button", name=re.compile("^T,"))
    check_fit(phone, erase)
    phone.tap("#J4")
    before = erase.bounding_box()
    key.tap()
    expect(phone.locator(".verdict")).to_have_text("4I (A)T for 2")
    assert erase.bounding_box() == before
    expect(button(phone, "Compare")).to_be_hidden()  # With no rack there are no moves to set it beside.
    check_fit(phone, erase, phone.locator(".verdict"), button(phone, "Play this move"))
    phone.goto("#/analyse?rules=polish")
    check_fit(phone, phone.get_by_role("button", name=re.compile("^Ż,")), erase)


def test_a_turn_by_touch(phone, link):
    open_game(phone, link, minutes=25, challenge="double")
    move, rack = tw.Game(seed=SEED).position.moves()[0], phone.get_by_role("group", name="Rack")
    for row, column, tile in move.placements:
        button(rack, tile).first.tap()
        phone.tap(square(row, column))
    check_fit(phone, rack, button(phone, f"Play for {move.score}"), phone.get_by_role("timer"))
    yours, theirs = (each.bounding_box() for each in phone.locator(".player").all())
    assert yours["x"] + yours["width"] < theirs["x"]
    expect(phone.locator(".player").first).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")
    button(phone, f"Play for {move.score}").tap()
    expect(phone.locator(".verdict")).to_contain_text("Greedy played")
    button(phone, "Challenge").tap()
    expect(phone.locator(".verdict")).to_contain_text(re.compile("lost the turn. Greedy played"))
    check_fit(phone, phone.locator(".verdict"), phone.locator(".main"))
    assert is_in_sight(phone.locator(".scoreboard")) and phone.locator(".toasts").inner_text() == ""
    go_to(phone, "enter")
    check_fit(phone, button(phone.locator("main"), "Play"))


@pytest.fixture
def locked(browser, tmp_path):
    with serving(create_app(token="secret", database=tmp_path / "games.sqlite")) as link:
        yield from watched_page(browser, link, LAPTOP)


def test_a_link_works_with_the_token_and_asks_for_one_that_it_lacks(locked):
    locked.goto(analyse(MIDDLE))
    locked.get_by_label("Token").fill("secret")
    button(locked, "Open").click()
    button(locked, "Share").click()
    link = locked.get_by_label("Link", exact=True).input_value()
    manifest = locked.evaluate(
        "fetch(document.querySelector('[rel=manifest]').href, {}).then(got => got.json())"
    )
    assert (manifest["start_url"], manifest["display"]) == ("./?token=secret", "standalone")
    for icon in manifest["icons"]:
        assert locked.evaluate("address => fetch(address, {}).then(got => got.ok)", icon["src"])
    locked.evaluate("sessionStorage.clear(), localStorage.clear()")
    locked.goto("about:blank")
    locked.context.clear_cookies()
    locked.goto(link)
    expect(locked.get_by_label("Your rack")).to_have_value("AAGLNOS")
    assert "secret" not in locked.url
    refusals(locked, 401)
