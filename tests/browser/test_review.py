"""Entering a game, and reviewing it."""

import threading

from playwright.sync_api import expect

from tests.web.serving import MARKUP, advance, client_for, ok, start
from tilewright.reviews import judging
from tilewright.reviews.verdict import BUDGETS


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def lay(page, square, letters, down=False):
    page.click(f"#{square}")
    if down:
        page.keyboard.press("Space")
    page.keyboard.type(letters)


def test_entering_amending_and_reviewing_a_game(page):
    page.goto("#/enter")
    rows, turn = page.locator(".turns tr"), page.get_by_role("region", name="This turn")
    button(page, "Players and rules").click()
    page.get_by_label("First player").fill(MARKUP)
    page.get_by_role("checkbox").check()
    button(page, "Done").click()
    expect(turn.get_by_role("heading")).to_have_text(f"Turn 1: {MARKUP}")
    page.get_by_label("Rack", exact=True).fill("cikqstu")
    lay(page, "H8", "quick")
    button(page, "Play for 50").click()
    expect(rows).to_contain_text(["QUICK"])
    lay(page, "K9", "razi", down=True)
    expect(page.locator(".verdict")).to_contain_text("Not in english: CRAZI")
    page.keyboard.press("Enter")
    expect(rows).to_have_count(2)
    button(page, "It came off").click()
    expect(rows.last).to_contain_text("challenged off: CRAZI")
    button(page, "Exchange").click()
    page.get_by_label("The tiles, or how many").fill("3")
    page.keyboard.press("Enter")
    expect(rows).to_have_count(4)
    lay(page, "K9", "razy", down=True)
    button(page, "Play for 38").click()
    expect(rows).to_have_count(5)
    button(page, "It was valid").click()
    expect(rows.last).to_contain_text("turn lost to a failed challenge")
    page.reload()
    expect(page.locator(".player .points")).to_have_text(["50", "38"])

    rows.first.click()
    button(page, "Replace for 50").wait_for()
    page.get_by_role("grid").press("Escape")
    lay(page, "D8", "quick")
    button(page, "Replace for 60").click()
    expect(page.get_by_role("alert").filter(has_text="does not fit")).to_be_visible()
    expect(page.locator(".turns .waiting")).to_have_count(4)
    button(page, "Undo").click()
    expect(page.locator(".turns .waiting")).to_have_count(0)

    button(page, "Save and review").click()
    expect(page.get_by_text("Quick review: 5 turns")).to_be_visible()
    expect(rows.nth(2)).to_contain_text("challenged off: CRAZI")
    page.locator(".card").get_by_role("link", name="Amend").click()
    expect(page.get_by_label("Rack", exact=True)).to_have_value("CIKQSTU")


def test_a_typed_sheet_asks_for_a_square_and_a_mistake_is_explained(phone):
    phone.goto("#/review")
    phone.get_by_label("Or type your score sheet").fill("Jo vs Kit\nAEINRST AT 4")
    phone.reload()
    button(phone, "Review this sheet").tap()
    question = phone.get_by_role("dialog", name="Turn 1: where was AT 4?")
    question.get_by_role("row", name="8H AT").tap()
    expect(question.locator("#I8 .tile b")).to_have_text("T")
    button(question, "It was there").tap()
    turn = phone.get_by_role("region", name="This turn")
    expect(turn).to_contain_text("Cause: a common word not seen. It loses")
    expect(turn).to_contain_text("8H AT scores 4 and keeps EINRS")
    expect(turn.get_by_role("columnheader")).to_have_text(["Move", "Score", "Spread", "Win"])
    turn.locator("tbody tr").nth(1).tap()
    expect(turn.get_by_role("group", name="Why")).not_to_contain_text("8H AT")
    expect(turn.get_by_role("group", name="Why")).to_contain_text("reply averages")
    with phone.expect_download() as download:
        button(phone, "Download").tap()
    assert download.value.suggested_filename.startswith("Jo-v-Kit-20")
    assert phone.evaluate("document.documentElement.scrollWidth") <= 375


def test_a_deep_review_outlives_its_page_and_a_stop(page, link, monkeypatch):
    judge, may_go_on = judging.judge, threading.Event()

    def held_at_the_second_turn(turn, control, request):
        while request.effort == "deep" and turn.number == 2 and not (may_go_on.wait(0.02) or control.stopped):
            pass
        return judge(turn, control, request)

    monkeypatch.setitem(BUDGETS, "deep", BUDGETS["quick"])
    monkeypatch.setattr(judging, "judge", held_at_the_second_turn)
    with client_for(link) as api:
        first = ok(api.post("reviews", content="Lee vs Max\nAEINRST 8G AT 4\nEILOUVX 9G OX 22"))["game"]
        played = advance(api, start(api))
        ok(
            api.post(
                f"games/{played['id']}/actions", json={"action": "resign", "revision": played["revision"]}
            )
        )
    page.goto(f"#/review?game={first}")
    expect(page.get_by_text("Quick review: 2 turns")).to_be_visible()
    button(page, "Deep review").click()
    expect(page.get_by_text("Deep review: 1 of 2 turns")).to_be_visible()
    button(page, "Stop").click()
    page.reload()
    expect(page.get_by_text("Deep review, stopped: 1 of 2 turns. The rest are quick.")).to_be_visible()
    button(page, "Resume").click()
    page.goto(f"#/review?game={played['id']}&turn=9")
    expect(page.get_by_role("heading", name="resigned")).to_be_visible()
    may_go_on.set()
    page.go_back()
    expect(page.locator(".player .name").first).to_have_text("Lee")
    expect(page.get_by_text("Deep review: 2 turns")).to_be_visible()
