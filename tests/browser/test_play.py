"""Games against the engine: by keyboard, with double taps and lost answers, and with every event told."""

import re

from playwright.sync_api import expect

import tilewright as tw
from tests.browser.steps import (
    SEED,
    answer,
    button,
    centre,
    check_sums,
    go_to,
    letters,
    mishap,
    open_game,
    refusals,
    scores,
    settle,
    tab_to,
)
from tests.web.serving import ENDGAME, MARKUP, act, advance, client_for, ok, start
from tilewright.storage import games


def rows(page):
    return page.locator(".sheet tbody tr")


def type_play(page, move, cursor):
    """From the cursor's (row, column, across) to the play's first new tile, and then the tiles."""
    row, column, across = cursor
    first = move.placements[0]
    for is_across, steps in (False, first.row - row), (True, first.column - column):
        key = (("ArrowUp", "ArrowDown"), ("ArrowLeft", "ArrowRight"))[is_across][steps > 0]
        for _ in range(abs(steps) + (across != is_across)):
            page.keyboard.press(key)
        across = is_across
    if not move.across:
        page.keyboard.press("Space")
    for placement in move.placements:
        page.keyboard.press(
            f"Shift+{placement.tile.upper()}" if placement.tile.islower() else placement.tile.lower()
        )


def test_a_whole_game_by_keyboard_alone(page, link, monkeypatch):
    monkeypatch.setattr("tilewright.game.game.secrets.randbits", lambda _: SEED)
    page.goto("#/play")
    tab_to(page, page.get_by_role("radio", name="casual"))
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Tab")
    page.keyboard.insert_text(MARKUP)
    tab_to(page, page.get_by_label("First move"))
    page.keyboard.press("y")
    tab_to(page, button(page, "Start game"))
    page.keyboard.press("Enter")
    grid, review = page.get_by_role("grid"), page.locator("a:visible", has_text="Review this game")
    tab_to(page, button(page, "Exchange"))
    page.keyboard.press("Enter")
    page.keyboard.type(tw.Game(seed=SEED).rack(0)[-1].lower())
    page.keyboard.press("Enter")
    expect(rows(page)).to_have_count(2)
    expect(page.get_by_text("Your turn")).to_be_visible()
    tab_to(page, grid)
    with client_for(link) as api:
        while not (game := ok(api.get(f"games/{page.url.partition('game=')[2]}")))["over"]:
            move = tw.Position.from_cgp(game["position"]["cgp"]).moves()[0]
            page.keyboard.press("Space")
            page.evaluate("() => new Promise(requestAnimationFrame)")  # The board is drawn once a frame.
            cursor = page.locator(".square.cursor")
            name, is_across = cursor.get_attribute("id"), "across" in cursor.get_attribute("class")
            type_play(page, move, (int(name[1:]) - 1, ord(name[0]) - 65, is_across))
            page.keyboard.press("Enter")
            expect(rows(page).nth(len(game["history"]) + 1)).to_be_attached()
            expect(page.get_by_text("Your turn").or_(review)).to_be_visible()
    assert (game["level"], game["players"][0]) == ("greedy", MARKUP)
    expect(page.locator(".news")).to_contain_text(re.compile("a player has gone out.*went out, and gained"))
    assert list(check_sums(page).values()) == scores(page) == game["scores"]
    expect(review).to_be_focused()
    tab_to(page, button(page, "Download"))
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    record = tw.Record.load(download.value.path())
    assert (record.players[0], list(record.scores), record.is_over) == (MARKUP, game["scores"], True)
    assert re.fullmatch(r"img-src-x-.*-v-Greedy-\d{4}-\d\d-\d\d\.gcg", download.value.suggested_filename)


def tap_twice(page, control, done):
    """The second tap comes 300 ms later by the page's clock, once the first has been answered."""
    expect(page.locator(".shield")).to_have_count(0)
    place = centre(control)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    page.mouse.click(*place)
    done()
    page.clock.run_for(300)
    page.mouse.click(*place)
    page.clock.resume()
    settle(page)


def test_a_double_tap_and_a_lost_answer_each_act_once(page, link):
    page.clock.install()
    page.goto("#/play")
    page.get_by_label("Your name").fill("  ")
    button(page, "Start game").click()
    expect(page.get_by_text("A name needs more than spaces")).to_be_visible()
    page.get_by_label("Your name").fill("Twice")
    page.get_by_label("Challenges").select_option("double")
    page.get_by_label("First move").select_option("engine")
    page.get_by_role("radio", name="greedy").check()
    mishap(page, "/games", "lost")
    page.dblclick("text=Start game")
    expect(rows(page)).to_have_count(1)
    with client_for(link) as api:
        assert sum("Twice" in game["players"] for game in ok(api.get("games"))["games"]) == 1

    open_game(page, link, first="engine", challenge="double")
    tap_twice(page, button(page, "Challenge"), lambda: expect(rows(page)).to_have_count(3))
    expect(rows(page).nth(1)).to_contain_text("turn lost to a failed challenge")
    expect(page.locator(".news")).to_contain_text("You challenged a valid play, and lost the turn.")
    expect(rows(page)).to_have_count(3)
    for _ in range(3):
        mishap(page, "/actions", "lost")
    button(page, "Hint").click()
    page.get_by_text("Play for").click()
    expect(page.get_by_text("may or may not be saved")).to_be_visible()
    button(page, "Check again").click()
    expect(rows(page)).to_have_count(5)
    tap_twice(page, button(page, "Take back"), lambda: expect(rows(page)).to_have_count(3))
    expect(rows(page)).to_have_count(3)

    with client_for(link) as api:
        path = f"games/{page.url.partition('game=')[2]}"
        ok(api.post(f"{path}/actions", json={"action": "undo", "revision": ok(api.get(path))["revision"]}))
    button(page, "Take back").click()
    expect(page.locator(".toasts")).to_contain_text("another tab")
    expect(rows(page)).to_have_count(1)
    refusals(page, 409, 422)


def test_laid_tiles_are_kept_and_a_phony_is_explained(page, link):
    cgp = "15/15/15/15/15/15/15/5CAR7/15/15/15/15/15/15/15 EHIIUUV/ 10/0 0"
    open_game(page, link, cgp=cgp, challenge="5pt")
    expect(page.get_by_role("region", name="Rules")).to_contain_text(re.compile("classic.*english.*5 points"))
    rack = page.get_by_role("group", name="Rack")
    for tile, place in ("E", "#G9"), ("H", "#H9"):
        button(rack, tile).drag_to(page.locator(place))
    page.keyboard.press("Escape")
    expect(letters(page, ".draft")).to_have_count(0)
    button(rack, "E").drag_to(page.locator("#G9"))
    go_to(page, "api")
    go_to(page, "play")
    expect(letters(page, ".draft")).to_have_text(["E"])
    page.reload()
    button(rack, "H").drag_to(page.locator("#H9"))
    page.keyboard.press("Enter")
    expect(page.locator(".news")).to_contain_text(
        "Greedy challenged your play: RH is not valid, so it came off"
    )
    expect(rows(page).nth(2)).to_contain_text("challenged off: RH")
    button(page, "Challenge").click()
    expect(page.locator(".news")).to_contain_text("You challenged Greedy’s play, but it is valid and earns 5")
    assert list(check_sums(page).values()) == scores(page)


def test_a_game_that_was_resigned_before_a_move_is_analysed_from_ones_own_seat(page, link):
    with client_for(link) as api:
        game = ok(act(api, advance(api, start(api, first="engine")), "resign"))
    page.goto(f"#/play?game={game['id']}")
    page.locator(".card").get_by_role("link", name="Analyse").click()
    expect(page.locator(".variation tr[data-seat]").last).to_contain_text("Them")
    assert list(check_sums(page).values()) == game["scores"] and game["scores"][0] > 0


def test_the_clock_and_a_pass_that_ends_the_game(page, link):
    board, racks, *_ = ENDGAME["cgp"].split()
    page.clock.install()
    open_game(page, link, cgp=f"{board} {racks} 20/3 5", minutes=1)
    page.clock.run_for(40_000)
    page.reload()
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"0:([01]\d|2[01])"))
    page.clock.run_for(23_000)
    expect(page.get_by_role("timer")).to_contain_text("−0:")
    button(page, "Pass").click()
    expect(page.get_by_role("dialog")).to_contain_text("This ends the game, and each player loses points")
    answer(page, "Pass and end the game")
    expect(page.locator(".news")).to_contain_text(
        re.compile("scoreless turns.*You went over time, and lost 10")
    )
    totals = list(check_sums(page).values())
    assert totals == scores(page) and min(totals) < 0
    page.get_by_role("link", name="All games").click()
    expect(page.locator(".list .row").first).to_contain_text("{} to {}".format(*totals).replace("-", "−"))


def test_the_lists_reach_every_game_and_forget_one_that_is_gone(page, link, app):
    with client_for(link) as api:
        for _ in range(31):
            ok(act(api, start(api, lexicon="english-d4"), "resign"))
        newest = start(api, lexicon="english-d4")
        listed, every = page.locator(".list .row"), games.summaries(app.state.database.open(), limit=1000)
        for name, count in ("review", sum(game["over"] for game in every)), ("play", len(every)):
            page.goto(f"#/{name}")
            expect(page.get_by_text(f"{count} games")).to_be_visible()
            expect(listed).to_have_count(30)
            button(page, "Show more").click()
            expect(listed).to_have_count(min(60, count))
        api.delete(f"games/{newest['id']}")
    button(listed.first, "Delete this game").click()
    answer(page, "Delete")
    expect(page.get_by_text(f"{count - 1} games")).to_be_visible()
    expect(page.locator(f"[href$='{newest['id']}']")).to_have_count(0)
    refusals(page, 404)
    with app.state.database.open().writing() as connection:  # My games would take in each of them.
        connection.execute("DELETE FROM games")
