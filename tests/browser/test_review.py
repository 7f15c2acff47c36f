"""Entering a game, and reviewing it."""

import math
import threading

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP, watched_page
from tests.browser.steps import (
    answer,
    button,
    check_sums,
    go_to,
    is_in_sight,
    lay,
    letters,
    mishap,
    refusals,
    scores,
    upload,
)
from tests.game.samples import FIXTURES
from tests.web.serving import GCG, MARKUP, MIDDLE, act, advance, client_for, ok, serving, start
from tilewright.reviews import judging
from tilewright.reviews.verdict import BUDGETS
from tilewright.web.app import create_app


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
    assert check_sums(page) == {0: 50, 1: 38}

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
    expect(turn.get_by_role("group", name="Why")).to_be_in_viewport(ratio=0.99)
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
    monkeypatch.setattr("tilewright.control._REPORT_SECONDS", math.inf)
    monkeypatch.setattr(judging, "judge", held_at_the_second_turn)
    with client_for(link) as api:
        first = ok(api.post("reviews", content="Lee vs Max\nAEINRST 8G AT 4\nEILOUVX 9G OX 22"))["game"]
        second = ok(api.post("reviews", content="Ned vs Oz\n8G OX 18"))["game"]
    page.goto(f"#/review?game={first}")
    expect(page.get_by_text("Quick review: 2 turns")).to_be_visible()
    button(page, "Deep review").click()
    expect(page.get_by_text("Deep review: 1 of 2 turns")).to_be_visible()
    button(page, "Stop").click()
    page.reload()
    expect(page.get_by_text("Deep review, stopped: 1 of 2 turns. The rest are quick.")).to_be_visible()
    button(page, "Resume").click()
    page.goto(f"#/review?game={second}")
    expect(page.locator(".player .name").first).to_have_text("Ned")
    expect(page.get_by_text("Quick review: 1 turn")).to_be_visible()
    mishap(page, f"/reviews/{first}", "held")
    page.go_back()
    page.wait_for_function("() => network.holding")
    may_go_on.set()
    runs = page.evaluate_handle("import('/static/js/reviewing.js')")
    page.wait_for_function("([runs, game]) => !runs.running(game)", arg=[runs, first])
    page.evaluate("network.release()")
    expect(page.locator(".player .name").first).to_have_text("Lee")
    expect(page.get_by_text("Deep review: 2 turns")).to_be_visible()


def test_a_review_says_what_it_could_not_judge(page):
    players = "#player1 a Ann\n#player2 b Bob\n"
    turn = page.get_by_role("region", name="This turn")
    upload(page, f"{players}>a: ADEHNRT 8G HDNA +16 16\n>b: 8G ....S +9 9\n")
    expect(page.get_by_text("Quick review: 2 turns")).to_be_visible()
    expect(turn).to_contain_text("Not in english, but perhaps in the game's own lexicon: HDNA")
    expect(page.locator(".turns tr").first).to_contain_text("unlisted")
    expect(page.get_by_text("give your own under Word list")).to_be_visible()
    page.keyboard.press("ArrowRight")
    expect(turn).to_contain_text("does not give the whole rack")
    page.get_by_label("Word list").press("Home")
    expect(turn.get_by_role("heading")).to_have_text("Turn 2: Bob")

    upload(page, f"#tile-distribution french\n#lexicon absent\n{players}>a: AEIMNOS 8G MAISON +16 16\n")
    expect(turn).to_contain_text("there is no word list for these tiles")
    expect(page.locator(".row", has_text="Luck")).to_have_text(["Luck–", "Luck–"])
    expect(page.locator("main")).not_to_contain_text("--lexicon")


def test_a_review_shows_a_missed_challenge_and_a_dash_for_an_unknown_exchange(page):
    upload(page, (FIXTURES / "faults/games/exchange-by-count.gcg").read_text())
    expect(page.get_by_text("Quick review: 3 turns")).to_be_visible()
    expect(page.locator(".turns tr").nth(1).locator("td").last).to_have_text("–")
    upload(page, (FIXTURES / "faults/games/missed-challenge.gcg").read_text())
    expect(page.get_by_text("Quick review: 2 turns")).to_be_visible()
    expect(page.locator(".turns tr").first).to_contain_text("TRAINUE*")
    expect(page.locator(".turns tr").first).not_to_contain_text("best")
    page.locator(".turns tr").nth(1).click()
    expect(page.get_by_role("region", name="This turn")).to_contain_text("though a phony: TRAINUE")


def test_a_review_of_an_uploaded_file(page):
    upload(page, GCG)
    expect(page.get_by_text("Quick review: 4 turns")).to_be_visible()
    turn = page.get_by_role("region", name="This turn")
    expect(turn.get_by_role("heading")).to_have_text(f"Turn 1: {MARKUP}")
    page.keyboard.press("ArrowRight")
    expect(turn.get_by_role("heading")).to_have_text("Turn 2: Bob")
    page.keyboard.press("m")
    expect(turn).to_contain_text("<script>alert(2)</script>")
    expect(turn).to_contain_text("Missed:")
    expect(letters(page, ".preview")).to_have_text(["Y"])
    expect(page.locator(".graph circle").first).to_be_visible()
    page.click("#K8")
    page.keyboard.type("s")
    expect(page.locator(".verdict")).to_contain_text("8G (HAND)S for 9 · leave ?EERTY")
    page.reload()
    page.locator(".card").get_by_role("link", name="Analyse").click()
    expect(page.get_by_label("Your rack")).to_have_value("?EERSTY")
    line = page.get_by_role("region", name="Line")
    expect(line.locator(".move")).to_have_text(["8G HAND", "exchange QUV", "8G (HAND)Y", "H7 M(A)IL"])
    expect(line.locator("[aria-current]")).to_have_text("exchange QUV")
    expect(button(page, "Try a move")).to_have_attribute("aria-pressed", "true")
    page.go_back()
    expect(turn.get_by_role("heading")).to_have_text(f"Turn 3: {MARKUP}")


def import_game(page, gcg):
    go_to(page, "analyse")
    button(page, "Import").click()
    page.get_by_label("Paste a position").fill(gcg)
    answer(page, "Import")


def test_a_bonus_the_leftovers_and_a_time_penalty_are_rows_on_review_and_analyse(page):
    gcg = (FIXTURES / "faults/games/no-leftover-line.gcg").read_text()
    gcg += ">a: (challenge) +5 529\n>b: IO - +0 388\n>a: (IO) +4 533\n>b: IO (time) -10 378\n"
    upload(page, gcg)
    rows = page.locator("tr[data-seat]")
    expect(rows).to_contain_text(["challenge bonus+5", "went out; IO left over+4", "time penalty−10"])
    assert check_sums(page) == {0: 533, 1: 378}
    import_game(page, gcg)
    expect(page.get_by_text("You 378, Them 533")).to_be_visible()
    assert check_sums(page) == {0: 533, 1: 378}


def test_a_game_from_a_position_adds_up_and_reads_alike_on_every_page(page, link):
    def sheet():
        assert list(check_sums(page).values()) == scores(page) == game["scores"]
        return page.locator("tr[data-seat] > :nth-child(2)").all_text_contents()

    with client_for(link) as api:
        game = advance(api, advance(api, start(api, cgp=MIDDLE, challenge="double", name="Pat")))
        game = ok(act(api, ok(act(api, game, "challenge")), "resign"))
        gcg = api.get(f"games/{game['id']}/gcg").text
    page.goto(f"#/play?game={game['id']}")
    expect(page.get_by_text("You resigned")).to_be_visible()
    played = sheet()
    assert played[:2] + played[4:] == ["so far", "so far", "turn lost to a failed challenge", "resigned"]
    page.locator(".card").get_by_role("link", name="Analyse").click()
    expect(page.locator(".variation tbody.chosen + tbody")).to_contain_text("Youturn lost")
    page.go_back()
    page.get_by_role("link", name="Review this game").click()
    page.locator(".turns tr").nth(4).click()
    turn = page.get_by_role("region", name="This turn")
    expect(turn.locator("td:first-child").last).to_have_text("turn lost to a failed challenge")
    page.keyboard.press("End")
    expect(turn.get_by_role("heading")).to_have_text("Pat resigned")
    assert sheet() == played
    page.locator(".card").get_by_role("link", name="Amend").click()
    expect(button(page, "Save and review")).to_be_visible()
    assert sheet() == played
    import_game(page, gcg)
    expect(page.locator("tr[data-seat] > :nth-child(2)")).to_have_text(["Start", "", *played[2:5]])
    assert list(check_sums(page).values()) == game["scores"]


def test_wrong_scores_are_marked_and_in_sight_with_the_reasons_on_any_screen(page):
    upload(page, "#player1 a Una\n#player2 b Vic\n>a: AEINRST 8G AT +6 6\n>b: 9G OX +22 25\n")
    turn = page.get_by_role("region", name="This turn")
    expect(page.get_by_text("Quick review: 2 turns")).to_be_visible()
    expect(page.locator("tr.wrong")).to_contain_text(["8G AT scores 4+66", "total corrected+325"])
    assert check_sums(page) == {0: 6, 1: 25}
    slip = turn.get_by_text("Recorded as 6, but it scores 4")
    for width, height, last in (375, 553, 1), (667, 331, 1), (390, 844, 4), (1280, 620, 3):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("scrollTo(0, 0)")
        for part in slip, turn.locator(".reasons p").nth(last), button(page, "3 warnings"):
            assert is_in_sight(part), (width, part)
    assert is_in_sight(page.locator(".turns tr").last)
    page.get_by_role("group", name="Reasons").press("PageDown")
    expect(slip).not_to_be_in_viewport()
    button(page, "3 warnings").click()
    expect(page.get_by_role("dialog")).to_contain_text("the total is recorded as 25")


@pytest.fixture
def homeless(browser, tmp_path):
    """Even root, as which tests may run, cannot make a folder inside a file."""
    (tmp_path / "file").touch()
    app = create_app(database=tmp_path / "file/games.sqlite")
    with serving(app) as link:
        yield from watched_page(browser, link, LAPTOP)
    app.state.database.close()


def test_a_game_is_reviewed_where_nothing_can_be_kept(homeless):
    upload(homeless, "Wes vs Yan\nAEINRST 8G AT 4")
    expect(homeless.get_by_text("Quick review: 1 turn")).to_be_visible()
    homeless.reload()
    expect(homeless.get_by_text("Cause: a common word not seen")).to_be_visible()
    expect(homeless.get_by_text("this review lasts only until it stops")).to_be_visible()
    expect(homeless.get_by_role("link", name="Retry")).to_have_count(0)
    refusals(homeless, 503)
