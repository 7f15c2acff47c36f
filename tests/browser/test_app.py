import re
from functools import partial
from urllib.parse import quote

from playwright.sync_api import expect

from tests.game.samples import FIXTURES
from tests.web.serving import ENDGAME, GCG, MARKUP, MIDDLE, THREE_PLAYERS, client_for, start
from tests.words.languages import DUTCH, as_file
from tilewright.evaluation.equity import rank_moves
from tilewright.evaluation.leaves import forget_defaults
from tilewright.game.game import Game
from tilewright.game.position import Position
from tilewright.records.record import Record
from tilewright.search.simulation import simulate_under
from tilewright.web.routes import choices
from tilewright.words.lexicon import Lexicon

SEED = 3


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def letters(page, kind=""):
    return page.locator(f".board .tile{kind} b")


def open_game(page, link, **settings):
    with client_for(link) as api:
        page.goto(f"#/play?game={start(api, seed=SEED, **settings)['id']}")
    expect(page.get_by_text("Your turn")).to_be_visible()


def tab_to(page, locator):
    for _ in range(40):
        if locator.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {locator}")


def test_a_whole_game_and_its_review(page, monkeypatch):
    monkeypatch.setattr("tilewright.game.game.secrets.randbits", lambda _: SEED)
    page.goto("#/play")
    page.get_by_role("radio", name="greedy").check()
    page.get_by_label("Your name").fill(MARKUP)
    page.get_by_label("First move").select_option("you")
    button(page, "Start game").click()
    review, rows = page.locator("a:visible", has_text="Review this game"), page.locator(".sheet tbody tr")
    for _ in range(60):
        expect(page.get_by_text("Your turn").or_(review)).to_be_visible()
        if review.is_visible():
            break
        turns = rows.count()
        with page.expect_response("**/moves") as hinted:
            page.get_by_text("Hint", exact=True).press("Enter")
        if hinted.value.json()["moves"][0]["kind"] == "play":
            page.get_by_text("Play for").press("Enter")
        else:
            button(page, "Pass").click()
            button(page.get_by_role("dialog"), "Pass").click()
        expect(rows.nth(turns)).to_be_attached()
    expect(page.locator(".player .name").first).to_have_text(MARKUP)
    scores = page.locator(".player .points").all_inner_texts()
    review.click()
    with page.expect_download() as download:
        button(page, "Download").click()
    record = Record.load(download.value.path())
    assert (record.players[0], list(map(str, record.scores)), record.is_over) == (MARKUP, scores, True)


def test_a_reload_and_a_second_tab_in_mid_game(page, link):
    open_game(page, link, challenge="5pt")
    rows, rack = page.locator(".sheet tbody tr"), page.locator(".rack .tile b")
    button(page, "Exchange").click()
    page.locator("dialog .tile").first.click()
    button(page.get_by_role("dialog"), "Exchange").click()
    expect(rows).to_have_count(2)
    button(page, "Challenge").click()
    expect(rows.last).to_contain_text("challenge bonus")
    before = letters(page).all_inner_texts(), sorted(rack.all_inner_texts())
    page.reload()
    expect(letters(page)).to_have_text(before[0])
    assert sorted(rack.all_inner_texts()) == before[1] and before[0]

    other = page.context.new_page()
    other.goto(page.url)
    button(other, "Take back").click()
    expect(other.locator(".sheet tbody tr")).to_have_count(2)
    button(page, "Take back").click()
    expect(page.locator(".toasts")).to_contain_text("another tab")
    expect(rows).to_have_count(2)
    assert "409" in page.faults.pop()


def test_a_game_by_keyboard_alone(page, link):
    open_game(page, link)
    move = next(move for move in Game(seed=SEED).position.moves() if move.across and move.column == 6)
    tab_to(page, page.get_by_role("grid"))
    page.keyboard.press("ArrowLeft")
    page.keyboard.type(move.words[0].lower())
    page.keyboard.press("Backspace")
    expect(letters(page, ".draft")).to_have_text(list(move.words[0][:-1]))
    page.keyboard.type(move.words[0][-1].lower())
    expect(page.locator(".verdict")).to_have_text(f"{move} for {move.score}")
    page.keyboard.press("Enter")
    expect(page.locator(".sheet tbody tr")).to_have_count(2)
    expect(page.locator(".player .points").first).to_have_text(str(move.score))
    tab_to(page, button(page, "Resign"))
    page.keyboard.press("Enter")
    tab_to(page, button(page.get_by_role("dialog"), "Resign"))
    page.keyboard.press("Enter")
    expect(page.get_by_text("You resigned")).to_be_visible()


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
    rank, move = next((rank, each.move) for rank, each in enumerate(rank_moves(position)) if each.move.score)
    rows.nth(rank).hover()
    expect(letters(page, ".preview")).to_have_text([placement.tile for placement in move.placements])
    expect(page.locator(".sums")).to_contain_text(f"= {move.breakdown[0].score}")
    page.get_by_label("Time limit").select_option("120")
    button(page, "Simulate").click()
    expect(rows.first).to_contain_text("±")
    button(page, "Stop").click()
    expect(page.get_by_text(re.compile(r"Stopped · [\d,]+ rollouts"))).to_be_visible()

    button(page, "All moves").click()
    expect(page.get_by_role("columnheader", name="Leave")).to_be_visible()
    rows.nth(rank).press("Enter")
    expect(page.get_by_label("Their score")).to_have_value(str(move.score))
    button(page, "Back").click()
    expect(letters(page)).to_have_text(list("DOG"))


def test_importing_and_proving_an_endgame(page):
    page.goto("#/analyse")
    for text, score in (GCG, "28"), (ENDGAME["cgp"], "444"):
        button(page, "Import").click()
        page.get_by_label("Paste a position").fill(text)
        button(page.get_by_role("dialog"), "Import").click()
        expect(page.get_by_role("dialog")).to_have_count(0)
        expect(page.get_by_label("Your score")).to_have_value(score)
    button(page, "Solve endgame").click()
    expect(page.locator(".moves tbody tr").first).to_contain_text(f"+{ENDGAME['value']}proven")


def test_playing_out_a_proven_line_ends_the_game(page):
    position = Position.from_cgp(ENDGAME["cgp"])
    page.goto(f"#/analyse?cgp={quote(ENDGAME['cgp'])}")
    rows, lead, sign = page.locator(".moves tbody tr"), position.scores[0] - position.scores[1], 1
    while not position.is_over:
        button(page, "Solve endgame").click()
        expect(page.get_by_text("Finished · proven")).to_be_visible()
        position, sign = position.play(rows.first.locator(".move").inner_text()), -sign
        rows.first.press("Enter")
        expect(page.get_by_label("Your rack")).to_have_value(position.rack)
    assert sign * (position.scores[0] - position.scores[1]) - lead == ENDGAME["value"]
    for _ in range(2):
        expect(page.get_by_text("The game is over")).to_be_visible()
        expect(page.get_by_text("A player has gone out")).to_be_visible()
        expect(page.get_by_text("Scores: {} to {}".format(*position.scores))).to_be_visible()
        expect(rows).to_have_count(0)
        expect(page.locator(".engine .primary")).to_be_disabled()
        page.reload()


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


def test_importing_a_link_or_a_quoted_position(page, link):
    page.goto("#/analyse")
    shared = f"{link}#/analyse?cgp={quote(MIDDLE)}&rules=wordfeud"
    for text, rules in (shared, "wordfeud"), (f"'{MIDDLE}'\n", "classic"):
        button(page, "Import").click()
        page.get_by_label("Paste a position").fill(text)
        button(page.get_by_role("dialog"), "Import").click()
        expect(page.get_by_role("dialog")).to_have_count(0)
        expect(page.get_by_label("Rules", exact=True)).to_have_value(rules)
        expect(page.get_by_label("Your rack")).to_have_value("AAGLNOS")
    page.get_by_label("Your rack").fill("a*e_")
    expect(page.get_by_label("Your rack")).to_have_value("a?e?")
    button(page, "Import").click()
    page.get_by_label("Paste a position").fill(f"{MIDDLE} lex absent;")
    button(page.get_by_role("dialog"), "Import").click()
    expect(page.locator(".toasts")).to_contain_text("not installed")
    page.get_by_role("link", name="Words").click()
    expect(page.get_by_label("Letters")).to_be_visible()
    assert page.locator(".toasts").inner_text() == ""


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
    expect(page.get_by_text("Of all legal moves.")).to_be_visible()

    light, dark = "rgb(242, 241, 236)", "rgb(21, 23, 22)"
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", dark)
    button(page, "Switch between light and dark").click()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", light)


def test_a_phone(phone, link):
    phone.goto("#/analyse")
    phone.tap("#H8")
    for key in "H, 2 unseen", "blank, 2 unseen", "I, 9 unseen":
        button(phone, key).tap()
    expect(letters(phone)).to_have_text(["H", "I"])
    expect(letters(phone, ".blank")).to_have_text(["I"])
    expect(button(phone, "Erase")).to_be_in_viewport()
    expect(phone.locator("#H1")).to_be_in_viewport()
    phone.get_by_label("Your rack").fill("S")
    expect(phone.get_by_text("Tap a move to see it")).to_be_visible()

    open_game(phone, link)
    move = Game(seed=SEED).position.moves()[0]
    for row, column, tile in move.placements:
        button(phone.get_by_role("group", name="Rack"), tile).first.tap()
        phone.tap(f"#{chr(65 + column)}{row + 1}")
    expect(button(phone, f"Play for {move.score}")).to_be_in_viewport()
    button(phone, f"Play for {move.score}").tap()
    expect(phone.locator(".sheet tbody tr")).to_have_count(2)

    for page in f"analyse?cgp={quote(MIDDLE)}", "play", "review", "scavenge", "words", "api":
        phone.goto(f"#/{page}")
        expect(phone.locator(f'[aria-current][data-page="{page.partition("?")[0]}"]')).to_be_attached()
        expect(phone.locator(".card").first).to_be_visible()
        assert phone.evaluate("document.documentElement.scrollWidth") == phone.viewport_size["width"], page
