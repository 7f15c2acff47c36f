import re
from functools import partial
from urllib.parse import quote

from playwright.sync_api import expect

from tests.browser.steps import button, letters
from tests.game.samples import FIXTURES
from tests.web.serving import GCG, MARKUP, THREE_PLAYERS
from tests.words.languages import DUTCH, as_file
from tilewright.evaluation.leaves import forget_defaults
from tilewright.evaluation.prospects import assess_moves
from tilewright.game.position import Position
from tilewright.search.simulation import simulate_under
from tilewright.web.routes import choices
from tilewright.words.lexicon import Lexicon


def test_an_analysis_from_typing_to_simulation(page, monkeypatch):
    endless = partial(simulate_under, early_stop=False)
    monkeypatch.setattr("tilewright.search.analysis.simulate_under", endless)
    page.goto("")
    page.click("#H6")
    page.keyboard.press("ArrowDown")
    page.keyboard.type("d")
    expect(page.get_by_text("none on the start square H8")).to_be_visible()
    expect(page.locator(".square.problem")).to_have_id("H8")
    page.keyboard.press("Shift+O")
    page.keyboard.type("gx")
    expect(letters(page, ".invalid")).to_have_text(list("DOGX"))
    page.keyboard.press("Backspace")
    expect(letters(page, ".invalid")).to_have_count(0)
    expect(letters(page, ".blank")).to_have_text(["O"])
    page.get_by_label("Your rack").press_sequentially("aeiouuv")
    position = Position.from_cgp("15/15/15/15/15/7D7/7o7/7G7/15/15/15/15/15/15/15 AEIOUUV/ 0/0 0")
    expect(page.get_by_text(f"{len(position.moves())} moves")).to_be_visible()
    page.reload()

    rows = page.locator(".moves tbody tr")
    ranked = assess_moves(position, top=20)
    rank, move = next((rank, each.move) for rank, each in enumerate(ranked) if each.move.score)
    rows.nth(rank).hover()
    expect(letters(page, ".preview")).to_have_text([placement.tile for placement in move.placements])
    expect(page.locator(".sums")).to_contain_text(f"= {move.breakdown[0].score}")
    page.get_by_label("Time limit").select_option("120")
    button(page, "Simulate").click()
    expect(rows.first).to_contain_text("±")
    button(page, "Stop").click()
    stopped = page.get_by_text(re.compile(r"Stopped · [\d,]+ rollouts")).inner_text()
    page.reload()
    expect(page.get_by_text(stopped)).to_be_visible()

    button(page, "All moves").click()
    expect(page.get_by_role("columnheader", name="Leave")).to_be_visible()
    rows.nth(rank).press("Enter")
    expect(page.get_by_label("Your score")).to_have_value(str(move.score))
    button(page, "Undo").click()
    expect(letters(page)).to_have_text(list("DOG"))


def test_the_editor_marks_each_problem_until_it_is_mended(page):
    stalled = "/".join(["AT13", *["15"] * 6, "6JAZZ5", *["15"] * 7]) + " E/ 0/0 6"
    page.goto(f"#/analyse?cgp={quote(stalled)}")
    marked = page.locator(".square.problem b")
    expect(marked).to_have_text(list("ATZZ"))
    expect(page.locator(".engine .empty p")).to_contain_text(["A1 is not connected", "Too many Z"])
    for square in "#A1", "#B1", "#J8":
        page.click(square)
        page.keyboard.press("Delete")
    expect(page.locator(".moves tbody tr").first).to_be_visible()
    expect(marked).to_have_count(0)


def test_an_analysis_that_falls_back_says_why(page):
    page.goto(f"#/analyse?cgp={quote(THREE_PLAYERS)}")
    button(page, "Rank by equity").click()
    expect(page.get_by_text("is for two players, and this game has 3")).to_be_visible()
    expect(page.locator(".moves tbody tr")).to_have_count(10)


def test_premiums_a_list_of_ones_own_and_dragging(page, tmp_path, monkeypatch):
    monkeypatch.setenv("TILEWRIGHT_HOME", str(tmp_path))
    page.goto("#/analyse?rules=wordfeud")
    page.get_by_label("Your rack").fill("ZQ?")
    button(page, "Premiums").click()
    button(page, "triple word").click()
    page.click("#I8")
    expect(page).to_have_url(re.compile("layout="))
    page.get_by_label("Word list").select_option(label="Add your own…")
    page.get_by_label("File").set_input_files(
        {"name": "(odd).txt", "mimeType": "text/plain", "buffer": b"zqx\nx-y"}
    )
    button(page, "Add").click()
    expect(page.locator(".toasts")).to_contain_text(
        "Added 1 word as odd, for the wordfeud tiles. Skipped 1 entry"
    )
    expect(page).to_have_url(re.compile(r"lex\+odd"))
    page.reload()
    expect(page.locator("#I8")).to_have_attribute("data-label", "3W")
    for tile, square in ("Z", "#H8"), ("Q", "#I8"), ("blank", "#J8"):
        button(page.get_by_role("group", name="Rack"), tile).drag_to(page.locator(square))
    button(page.get_by_role("dialog"), "X").click()
    expect(page.locator(".verdict")).to_contain_text("8H ZQx for 60")


def test_a_list_that_can_be_read_in_two_ways_says_so(page, tmp_path, monkeypatch):
    monkeypatch.setenv("TILEWRIGHT_HOME", str(tmp_path))
    page.goto("#/analyse")
    page.get_by_label("Word list").select_option(label="Add your own…")
    page.get_by_label("File").set_input_files(
        {"name": "rows.txt", "mimeType": "text/plain", "buffer": b"cat dog\nact god\n"}
    )
    button(page, "Add").click()
    expect(page.get_by_role("dialog", name="Check this word list")).to_contain_text("After each word")


def test_a_list_in_a_language_that_wordfeud_lacks_and_then_its_replacement(page, tmp_path, monkeypatch):
    monkeypatch.setenv("TILEWRIGHT_HOME", str(tmp_path))
    page.goto("#/analyse?rules=wordfeud")

    def add(words):
        page.get_by_label("Word list").select_option(label="Add your own…")
        page.get_by_label("File").set_input_files(
            {"name": "pl.txt", "mimeType": "text/plain", "buffer": words.encode()}
        )
        page.get_by_label("Language").select_option("polish")
        button(page, "Add").click()

    add("żółw")
    expect(page.get_by_label("Rules", exact=True)).to_have_value("polish")
    add("sęk")
    button(page.get_by_role("dialog", name="Replace your word list pl?"), "Cancel").click()
    assert list(Lexicon.load("pl")) == ["ŻÓŁW"]


def test_a_spanish_list_that_is_added_before_its_rules_keeps_its_letters(page, tmp_path, monkeypatch):
    monkeypatch.setenv("TILEWRIGHT_HOME", str(tmp_path))
    page.goto("#/analyse")
    page.get_by_label("Word list").select_option(label="Add your own…")
    words = as_file(["año", "niño", "casa", "perro", "mañana", "señor", "calle", "noche"])
    page.get_by_label("File").set_input_files({"name": "mine.txt", "mimeType": "text/plain", "buffer": words})
    button(page, "Add").click()
    expect(page.get_by_label("Word list", exact=True)).to_have_value("mine")
    page.keyboard.press("Escape")
    page.get_by_label("Rules", exact=True).select_option("spanish")
    expect(button(page, "Ñ, 1 unseen")).to_be_visible()
    page.get_by_label("Your rack").fill("AÑOXJHV")
    expect(page.locator(".moves")).to_contain_text("AÑO")


def test_a_dutch_player_adds_a_list_learns_its_values_and_keeps_it(page, tmp_path, monkeypatch):
    monkeypatch.setenv("TILEWRIGHT_HOME", str(tmp_path))
    monkeypatch.setattr(choices, "QUICK_RACKS", 1000)
    page.goto("#/analyse?rules=wordfeud")
    page.get_by_label("Word list").select_option(label="Add your own…")
    words = as_file([*DUTCH, "Utrecht"])
    page.get_by_label("File").set_input_files({"name": "nl.txt", "mimeType": "text/plain", "buffer": words})
    page.get_by_label("Language").select_option("dutch")
    page.get_by_label("Leave out names").check()
    button(page, "Add").click()
    expect(page.locator(".toasts")).to_contain_text(f"Added {len(DUTCH)} words")
    expect(page.get_by_label("Rules", exact=True)).to_have_value("wordfeud-dutch")
    button(page, "Learn").click()
    expect(page.locator(".toasts")).to_contain_text("Learned", timeout=180_000)
    expect(button(page, "Learn")).to_have_count(0)
    page.get_by_label("Word list").select_option(label="Add your own…")
    button(page, "Always start with nl and wordfeud-dutch").click()
    expect(page.get_by_text("The app and the commands start with nl")).to_be_visible()
    page.goto("#/words?search=judge&text=zee")
    button(page, "Remove ZEE from nl").click()
    expect(page.locator(".ruling")).to_contain_text("not valid")
    forget_defaults()


def upload(page, gcg):
    page.goto("#/review")
    page.set_input_files(
        "input[type=file]", {"name": "a.gcg", "mimeType": "text/plain", "buffer": gcg.encode()}
    )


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
    page.keyboard.press("m")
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


def test_scavenge_words_the_reference_and_the_theme(page):
    page.goto("#/scavenge")
    expect(page.locator(".hand .tile")).to_have_count(15)
    page.get_by_label("Hand", exact=True).fill("quizdog")
    expect(page.locator(".hand .tile")).to_have_count(7)
    for letter in "DGO":
        button(page, letter).click()
    button(page, "Add").click()
    expect(page.get_by_role("alert").filter(has_text="DGO is not in")).to_be_visible()
    page.get_by_label("Word", exact=True).fill("dog")
    page.keyboard.press("Enter")
    expect(page.locator(".solutions .points")).to_have_text(["5"])
    button(page, "Compare with the engine").click()
    expect(page.locator(".solutions .points")).to_have_text(["5", "27", "27"])

    page.get_by_role("link", name="Words").click()
    page.get_by_label("Letters").fill("odg")
    page.get_by_role("button", name="GOD").click()
    expect(page.get_by_role("group", name="Back hooks")).to_contain_text("S")
    button(page, "Judge").click()
    expect(page.get_by_text("The play is valid")).to_be_visible()

    page.get_by_role("link", name="API").click()
    page.get_by_text("List the best moves").click()
    expect(page.get_by_text("equity | score | win; default equity")).to_be_visible()
    expect(page.get_by_text("Of all legal moves")).to_be_visible()

    light, dark = "rgb(242, 241, 236)", "rgb(21, 23, 22)"
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", dark)
    button(page, "Switch between light and dark").click()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", light)
