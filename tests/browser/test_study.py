"""The pages Words, Study and My games."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import button, drag_finger, go_to, lay, mishap, refusals, square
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


def test_the_whole_loop_from_entering_a_game_to_the_card_of_its_missed_word(page, tmp_path):
    page.goto("#/games")
    page.get_by_role("link", name="Enter a game").click()
    button(page, "Players and rules").click()
    page.get_by_label("First player").fill("Dee")
    button(page, "Done").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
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
    phone.goto("#/study")
    mishap(phone, "puzzles/fresh", "lost")
    phone.goto("#/study?tab=puzzles&seed=1")
    button(phone, "Try again").tap()
    for part in ".board", ".rack", ".verdict", ".turn-actions":
        expect(phone.locator(part)).to_be_in_viewport(ratio=1)
    button(phone, "Give up").tap()
    expect(phone.locator(".verdict")).to_have_text(f"The best is {puzzle.best} for {puzzle.best.score}.")
    row, column, _ = puzzle.best.placements[0]
    lay(phone, square(row, column)[1:], puzzle.position.rack[-1].lower())
    button(phone, "Next").tap()
    expect(phone.locator(".verdict")).to_have_text("Find the only bingo.")
    phone.go_back()
    expect(phone.locator(".board .tile.draft")).to_have_count(1)
    phone.get_by_role("link", name="Play out").tap()
    phone.get_by_role("button", name="Start").tap()
    expect(phone.locator(".rack .tile b")).to_have_text([tile.strip("?") for tile in puzzle.position.rack])


def test_amending_a_play_clears_it_for_one_elsewhere_but_not_for_a_longer_word(phone):
    phone.goto("#/enter")
    lay(phone, "H8", "quickx")
    button(phone, "Erase").tap()
    button(phone, "Play for 50").tap()
    phone.locator(".turns tr", has_text="QUICK").tap()
    lay(phone, "M8", "s")
    expect(button(phone, "Replace for 52")).to_be_enabled()
    button(phone, "Next turn").tap()
    button(phone, "Previous turn").tap()
    lay(phone, "D8", "quick")
    button(phone, "Replace for 60").tap()
    expect(phone.locator(".turns tr")).to_contain_text(["8D"])


def test_the_next_game_is_entered_under_the_rules_of_the_last(page):
    page.goto("#/enter")
    button(page, "Players and rules").click()
    page.get_by_label("Challenges").select_option("5pt")
    button(page, "Done").click()
    about = page.get_by_role("region", name="The game").locator(".about")
    expect(about).to_contain_text("5")
    chosen = about.inner_text()
    button(page, "Pass").click()
    button(page, "Save and review").click()
    page.wait_for_url("**/review?*")
    go_to(page, "enter")
    expect(page.locator(".turns")).to_contain_text("No turns yet")
    expect(about).to_have_text(chosen)


def test_a_rack_that_is_typed_while_the_last_turn_is_on_its_way_is_kept(page):
    page.goto("#/enter")
    rack, turns, held = page.get_by_label("Rack", exact=True), page.locator(".turns tr[data-seat]"), []
    rack.fill("uuuvvwq")
    page.route("**/entry", lambda route: held.append(route), times=1)
    with page.expect_request("**/entry"):
        button(page, "Pass").click()
    rack.fill("retinas")
    held[0].continue_()
    expect(turns).to_have_count(1)
    expect(rack).to_have_value("retinas")
    button(page, "Pass").click()
    expect(turns).to_have_count(2)
    expect(rack).to_have_value("")


def test_a_slip_in_a_rack_is_shown_at_once_and_undo_gives_the_rack_back(phone):
    phone.goto("#/enter")
    rack = phone.get_by_label("Rack", exact=True)
    rack.fill("cikoust")
    lay(phone, "H8", "quick")
    button(phone, "Play for 50").tap()
    expect(phone.locator(".toasts")).to_contain_text("Turn 1: the rack CIKOUST lacks Q")
    expect(rack).to_have_value("")
    button(phone, "Undo").tap()
    expect(phone.locator(".turns")).to_contain_text("No turns yet")
    expect(rack).to_have_value("CIKOUST")


def test_the_tiles_of_a_hand_and_of_a_card_are_dragged_along_their_row_and_into_a_word(phone, tmp_path):
    Cards("english", tmp_path / "games.sqlite").add(["GODS"])
    for address, name in ("#/scavenge?hand=DGOS&lexicon=english", "Unused tiles"), ("#/study", "Tiles"):
        phone.goto(address)
        row, word = phone.get_by_role("group", name=name, exact=True), phone.get_by_label("Word", exact=True)
        expect(row.locator("b")).to_have_text([*"DGOS"])
        word.scroll_into_view_if_needed()
        drag_finger(phone, button(row, "D"), button(row, "O"))
        expect(row.locator("b")).to_have_text([*"GODS"])
        expect(word).to_have_value("")
        drag_finger(phone, button(row, "S"), word)
        expect(word).to_have_value("S")
        phone.reload()
        expect(row.locator("b")).to_have_text([*"GODS"])


def test_the_tile_that_is_touched_is_the_one_that_is_used_and_typing_goes_on_after_a_drag(page, tmp_path):
    Cards("english", tmp_path / "games.sqlite").add(["BANANA"])
    for address, name in ("#/scavenge?hand=AAABNN&lexicon=english", "Unused tiles"), ("#/study", "Tiles"):
        page.goto(address)
        row, word = page.get_by_role("group", name=name, exact=True), page.get_by_label("Word", exact=True)
        tiles = row.locator(".tile")
        tiles.nth(2).click()
        assert tiles.evaluate_all("all => all.findIndex((tile) => tile.matches('.lifted, :disabled'))") == 2
        last = tiles.last.bounding_box()
        tiles.nth(3).hover()
        page.mouse.down()
        page.mouse.move(last["x"] + last["width"] + 8, last["y"] + last["height"] + 3, steps=3)
        page.mouse.up()
        expect(row.locator("b")).to_have_text([*"AAANNB"])
        page.keyboard.type("N")
        expect(word).to_have_value("AN")
