"""The pages Words, Study and My games."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import button, go_to, refusals
from tests.study.samples import MISSED_BINGO
from tests.web.serving import MARKUP, serving
from tilewright.study import Cards, Mistakes, fresh_puzzle
from tilewright.web.app import create_app


@pytest.fixture
def link(tmp_path):
    """Each test has its own games and cards."""
    with serving(create_app(database=tmp_path / "games.sqlite")) as link:
        yield link


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_words_has_no_silent_limit_and_back_stays_on_the_page(phone):
    phone.goto("#/words?search=within&text=QI*")
    results = phone.get_by_role("region", name="Results")
    expect(results.get_by_role("button", name="QIs")).to_be_visible()
    button(phone, "Anagrams").tap()
    button(phone, "Read * as a blank").tap()
    expect(phone.get_by_label("Letters")).to_have_value("QI?")
    results.get_by_role("button", name="QIn").tap()
    expect(phone.get_by_role("group", name="Back hooks")).to_be_visible()
    phone.go_back()
    expect(results).to_contain_text("2 words")

    phone.get_by_label("Letters").fill("")
    phone.get_by_text("More conditions").tap()
    phone.get_by_label("Length", exact=True).fill("7")
    phone.get_by_label("Probability order", exact=True).fill("1-520")
    expect(results).to_contain_text("300 of 520 words")
    button(phone, "Show more").tap()
    expect(results.locator(".word")).to_have_count(520)
    phone.get_by_label("Probability order", exact=True).fill("5")
    phone.get_by_label("Show").select_option("alphagrams")
    expect(results).to_contain_text("AEILNOR")
    phone.reload()
    expect(results.locator(".hooked")).to_contain_text("front hooks tAILERONback hooks s#5n. an airfoil")
    assert fits(phone)


def test_the_judge_drops_its_ruling_while_it_waits_and_names_the_list(phone):
    phone.goto("#/words?search=judge&text=qi")
    expect(phone.get_by_text("The play is valid")).to_be_visible()
    held = []
    phone.route("**/words?*", lambda route: held.append(route))
    with phone.expect_request("**/words?*"):
        phone.get_by_label("Letters").fill("qi " + "z" * 40)
    expect(phone.locator(".ruling")).to_have_text("Looking…")
    phone.unroute("**/words?*")
    expect(phone.locator(".ruling")).to_contain_text("Not in english: ZZZ")
    assert fits(phone)


def test_cards_from_a_search_are_answered_by_finger_and_by_key(phone, tmp_path):
    phone.goto("#/words?search=within&text=ODG&length=2-3&includes=G")
    button(phone, "Make cards").tap()
    phone.get_by_label("Deck").fill("<b>G</b>")
    button(phone, "Add cards").tap()
    expect(phone.locator(".toasts")).to_have_text("Added 2 cards.")

    phone.goto("#/study")
    card = phone.get_by_role("region", name="Card")
    for letter in "GOD":
        button(card, letter).tap()
    expect(card).to_contain_text("1 of 2 wordsGOD")
    card.get_by_label("Word").fill("do")
    phone.reload()
    expect(card).to_contain_text("1 of 2 wordsGOD")
    button(card, "G").tap()
    expect(card.locator(".hooked").first).to_contain_text("a member of the genus Canis")
    expect(card.locator(".ratings .primary")).to_have_text("Good2 days")
    expect(card.locator(".ratings")).to_be_in_viewport(ratio=1)
    card.locator(".ratings .primary").dblclick()
    expect(card).to_contain_text("0 due · 1 new · 1 of 1 right today")

    button(card, "Take back the last rating").tap()
    expect(card).to_contain_text("0 due · 2 new")
    phone.keyboard.press("1")
    expect(card).to_contain_text("0 of 1 right today")
    assert [
        (each.alphagram, each.deck, each.misses)
        for each in Cards("english", tmp_path / "games.sqlite").cards()
    ] == [
        ("DGO", "<b>G</b>", 1),
        ("GO", "<b>G</b>", 0),
    ]
    phone.get_by_text("All cards").tap()
    with phone.expect_download() as download:
        button(phone, "Export for Anki").tap()
    assert download.value.suggested_filename == "english-cards.apkg" and fits(phone)


def lay(page, square, letters):
    page.click(f"#{square}")
    page.keyboard.type(letters)


def test_the_whole_loop_from_entering_a_game_to_the_card_of_its_missed_word(page, tmp_path):
    page.goto("#/games")
    page.get_by_role("link", name="Enter a game").click()
    button(page, "Players and rules").click()
    page.get_by_label("First player").fill("Dee")
    button(page, "Done").click()
    page.get_by_label("Rack", exact=True).fill("gijmnpu")
    lay(page, "G8", "up")
    button(page, "Play for 8").click()
    expect(page.locator(".turns tr")).to_have_count(1)
    button(page, "Save and review").click()
    expect(page.get_by_text("Quick review: 1 turn")).to_be_visible()

    page.get_by_role("link", name="Retry").click()
    verdict = page.locator(".verdict")
    expect(verdict).to_have_text("Find a better move than 8G UP for 8.")
    expect(page.locator("main")).not_to_contain_text("JUMPING")
    lay(page, "H8", "jump")
    button(page, "Check").dblclick()
    expect(verdict).to_contain_text("No. That gives up")
    page.reload()
    expect(page.locator(".news .notice")).to_have_count(1)
    lay(page, "D8", "jumping")
    page.keyboard.press("Enter")
    expect(verdict).to_have_text("Right. That is the best move.")
    expect(page.locator(".news")).to_contain_text("It comes back in 1 day.")
    assert Mistakes("Dee", tmp_path / "games.sqlite").counts().as_dict() == {"total": 1, "due": 0, "new": 0}

    go_to(page, "games")
    button(page, "Choose").click()
    page.get_by_role("checkbox", name="Dee").check()
    button(page, "Save").click()
    trends = page.get_by_role("region", name="Trends")
    expect(trends.get_by_role("row", name="Common word")).to_contain_text("1.00")
    expect(trends.get_by_role("link", name="JUMPING")).to_be_visible()
    trends.get_by_role("link", name="Study the words").click()
    button(page, "Study them").click()
    card = page.get_by_role("region", name="Card")
    expect(card.get_by_role("group", name="Tiles")).to_have_text("GIJMNPU")
    card.get_by_label("Word").fill("jumping")
    page.keyboard.press("Enter")
    expect(card.locator(".hooked")).to_contain_text("found")
    page.keyboard.press("Enter")
    expect(card).to_contain_text("The next card is due in 2 days.")


def test_files_are_added_once_reviewed_dated_exported_and_removed(phone):
    texts = {
        "2026-01-02.gcg": MISSED_BINGO,
        "copy.gcg": MISSED_BINGO,
        "other.gcg": MISSED_BINGO.replace("eli Eli", f"eli {MARKUP}"),
        "broken.gcg": "#player1\n",
    }
    phone.goto("#/games")
    files = [
        {"name": name, "mimeType": "text/plain", "buffer": text.encode()} for name, text in texts.items()
    ]
    phone.get_by_label("Game files").set_input_files(files)
    games = phone.locator(".kept-game")
    expect(games).to_contain_text([f"Dee v {MARKUP}", "Jan 2, 2026 · index 1.0"])
    expect(games.first).to_contain_text("index 1.0")
    expect(phone.get_by_role("group", name="Notes")).to_contain_text("broken.gcg was not added: line 1")
    refusals(phone, 422)
    expect(phone.get_by_role("img", name="The mistake index of 2 games")).to_be_visible()
    assert fits(phone)

    games.first.get_by_role("button").tap()
    phone.get_by_label("Date").fill("2025-05-06")
    button(phone, "Save").tap()
    expect(games.last).to_contain_text("May 6, 2025")
    button(phone, "Export").tap()
    phone.get_by_label("As", exact=True).select_option("turns")
    with phone.expect_download() as download:
        button(phone, "Download").tap()
    assert download.value.path().read_text("utf-8-sig").count('"large"') == 2
    games.last.get_by_role("button").tap()
    button(phone, "Remove").tap()
    button(phone.get_by_role("dialog", name="Remove this game?"), "Remove").tap()
    expect(games).to_have_count(1)


def test_a_fresh_puzzle_fits_a_small_phone_and_can_be_played_out(phone):
    puzzle = fresh_puzzle("bingo", seed=1)
    phone.set_viewport_size({"width": 375, "height": 553})
    phone.goto("#/study?tab=puzzles&seed=1")
    for part in ".board", ".rack", ".verdict", ".turn-actions":
        expect(phone.locator(part)).to_be_in_viewport(ratio=1)
    button(phone, "Give up").tap()
    expect(phone.locator(".verdict")).to_have_text(f"The best is {puzzle.best} for {puzzle.best.score}.")
    button(phone, "Next").tap()
    expect(phone.locator(".verdict")).to_have_text("Find the only bingo.")
    phone.go_back()
    phone.get_by_role("link", name="Play out").tap()
    phone.get_by_role("button", name="Start").tap()
    expect(phone.locator(".rack .tile b")).to_have_text([tile.strip("?") for tile in puzzle.position.rack])
