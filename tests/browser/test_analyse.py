"""Exploring on the analysis board, and what it must never lose or misstate."""

import re
from dataclasses import replace
from functools import partial
from urllib.parse import quote

from playwright.sync_api import expect

import tilewright as tw
from tests.browser.steps import (
    analyse,
    answer,
    button,
    check_sums,
    go_to,
    is_in_sight,
    letters,
    mishap,
    refusals,
    square,
)
from tests.web.serving import ENDGAME, GCG, MARKUP, MIDDLE, THREE_PLAYERS, with_bag_of
from tilewright.search.preendgame.solver import preendgame_under
from tilewright.search.simulation import simulate_under

POSITION = tw.Position.from_cgp(MIDDLE)


def rows(page):
    return page.locator(".moves tbody tr")


def line(page):
    return page.get_by_role("region", name="Line")


def give(page, text):
    button(page, "Import").click()
    if isinstance(text, bytes):
        page.get_by_label("Or open a file").set_input_files({"name": "a.txt", "mimeType": "", "buffer": text})
    else:
        page.get_by_label("Paste a position").fill(text)
    answer(page, "Import")
    expect(page.get_by_role("dialog")).to_have_count(0)


def shared(page):
    button(page, "Share").click()
    texts = [page.get_by_label(name, exact=True).input_value() for name in ("Link", "CGP")]
    button(page, "Copy Link").click()
    expect(button(page, "Copy Link")).to_have_text("Copied")
    answer(page, "Close")
    return texts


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
    position = tw.Position.from_cgp("15/15/15/15/15/7D7/7o7/7G7/15/15/15/15/15/15/15 AEIOUUV/ 0/0 0")
    expect(page.get_by_text(f"{len(position.moves())} moves")).to_be_visible()
    page.reload()

    rows = page.locator(".moves tbody tr")
    ranked = tw.assess_moves(position, top=20)
    rank, move = next((rank, each.move) for rank, each in enumerate(ranked) if each.move.score)
    rows.nth(rank).hover()
    expect(letters(page, ".preview")).to_have_text([placement.tile for placement in move.placements])
    expect(page.locator(".square:not(:has(.tile)) .badge")).to_have_text(str(move.score))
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
    for place in "#A1", "#B1", "#J8":
        page.click(place)
        page.keyboard.press("Delete")
    expect(page.locator(".moves tbody tr").first).to_be_visible()
    expect(marked).to_have_count(0)


def test_an_analysis_that_falls_back_says_why(page):
    page.goto(f"#/analyse?cgp={quote(THREE_PLAYERS)}")
    button(page, "Rank by equity").click()
    expect(page.get_by_text("is for two players, and this game has 3")).to_be_visible()
    expect(page.locator(".moves tbody tr")).to_have_count(10)


def test_moves_are_ranked_by_the_network_and_compared_with_ones_own(page):
    best, second = tw.assess_moves(POSITION, top=2)
    page.goto(analyse(MIDDLE))
    expect(rows(page).first).to_contain_text(re.compile(f"{best.move}.*{100 * best.win:.1f}%"))
    rows(page).nth(1).click()
    expect(page.get_by_role("group", name="Why")).to_contain_text(f"{second.move} scores {second.move.score}")
    page.set_viewport_size({"width": 1280, "height": 800})
    assert is_in_sight(page.get_by_role("group", name="Why")) and is_in_sight(rows(page).nth(1))
    button(page, "Replies").click()
    (replies,) = tw.replies(POSITION, second.move)
    share, row, column = max((each, r, c) for r, all in enumerate(replies.heat) for c, each in enumerate(all))
    expect(page.locator(f"{square(row, column)} .heat")).to_have_attribute(
        "data-share", f"{int(100 * share + 0.5)}"
    )
    expect(page.locator(".replies")).to_contain_text(f"is a bingo {int(100 * replies.bingos + 0.5)}%")

    button(page, "Add a move").click()
    page.get_by_label("Move", exact=True).fill("1a log")
    answer(page, "Compare")
    expect(page.get_by_role("dialog")).to_contain_text("touches no tile")
    page.get_by_label("Move", exact=True).fill("8d zerdal")
    answer(page, "Compare")
    expect(rows(page).last).to_contain_text("8D (ZERDA)L yoursNot in english: ZERDAL")
    button(page, "Try a move").click()
    page.click("#I8")
    page.keyboard.type("s")
    button(page, "Compare").click()
    own = rows(page).filter(has_text="yours")
    expect(own).to_have_count(2)
    button(page, "Filter").click()
    page.get_by_label("Word", exact=True).fill("*NAL")
    fitting = tw.rank_moves(POSITION, where=tw.MoveFilter(word="*NAL"))
    page.reload()
    expect(page.get_by_text(f"{len(fitting)} moves that fit")).to_be_visible()
    button(page, "Filter").click()
    expect(rows(page)).to_have_count(22)
    button(page, "Simulate").click()
    expect(own.filter(has_text="±")).to_have_count(2)


def test_a_proven_line_is_stepped_through_to_the_final_scores(page):
    page.goto(analyse(ENDGAME["cgp"]))
    button(page, "Solve endgame").click()
    expect(rows(page).first).to_contain_text(f"+{ENDGAME['value']}proven")
    button(page, "Step through").click()
    expect(line(page)).to_contain_text(f"+{ENDGAME['value']} over the line")
    expect(line(page)).to_contain_text("left over")
    page.keyboard.press("End")
    for _ in range(2):
        expect(page.get_by_text("A player has gone out")).to_be_visible()
        expect(page.get_by_text("You {}, Them {}".format(*check_sums(page).values()))).to_be_visible()
        expect(rows(page)).to_have_count(0)
        expect(page.locator(".engine .primary")).to_be_disabled()
        page.reload()


def test_a_pre_endgame_shows_which_draws_win(page, monkeypatch):
    solved = []

    def bounded(state, control, **settings):
        solved.append(preendgame_under(state, control, **settings | {"candidates": 1, "nodes": 300_000}))
        return solved[-1]

    monkeypatch.setattr("tilewright.search.analysis.preendgame_under", bounded)
    for bag, scores in (1, "300/322"), (2, "300/325"):
        page.goto(analyse(re.sub(r" \d+/\d+ ", f" {scores} ", with_bag_of(bag))))
        expect(page.locator(".palette")).to_contain_text(f"{bag} in the bag")
        page.get_by_label("Time limit").select_option("120")
        button(page, "Solve pre-endgame").click()
        draws = page.locator(".draws")
        expect(page.get_by_text("Finished")).to_be_visible()
        best = solved[-1].candidates[0]
        expect(page.locator(".detail .move")).to_have_text(str(best.move))
        for name, win in ("Wins", 1), ("Loses", 0):
            sure = [draw for draw in best.draws if draw.win == win]
            group = draws.and_(page.get_by_label(name, exact=True))
            assert sure and sorted(group.locator(".draw").all_inner_texts()) == [draw.tiles for draw in sure]
            share = int(100 * sum(draw.chance for draw in sure) + 0.5)
            expect(group).to_contain_text(f"{name} {share}% of draws")
        assert draws.locator(".draw").count() == len(best.draws)


def test_a_game_of_days_keeps_its_variations_in_a_link_and_under_a_name(page):
    page.goto(analyse(MIDDLE))
    rows(page).nth(1).dblclick()
    expect(page.get_by_text("Their turn")).to_be_visible()
    button(page, "Previous move").click()
    rows(page).filter(has_text="I2 ANALOGS").dblclick()
    expect(line(page).locator(".others")).to_contain_text("7H ANALOGS")
    button(page, "Previous move").click()
    page.reload()
    button(page, "Next move").click()
    expect(line(page).locator("[aria-current]")).to_have_text("I2 ANALOGS")
    # Their rack is not known, so any unseen tile may be typed.
    page.click("#G4")
    page.keyboard.type("urtive")
    page.keyboard.press("Enter")
    page.get_by_label("Your rack").fill("EHIOT")
    expect(page.get_by_text("The rack lacks 2 tiles")).to_be_visible()
    expect(page.get_by_role("columnheader", name=re.compile("Leave|Equity|Win"))).to_have_count(0)
    expect(button(page, "Simulate")).to_be_disabled()
    expect(page.locator(".palette")).to_contain_text(f"{POSITION.bag_size - 13} in the bag")
    page.click("#O1")
    page.click("#H9")
    page.keyboard.type("h")
    expect(page.locator(".verdict")).to_have_text("H8 (A)H for 5")
    page.get_by_label("Your rack").fill("EHIOTXY")
    button(page, "Make main").click()
    button(page, "Save").click()
    page.get_by_label("Name").fill(MARKUP)
    answer(page, "Save")
    expect(page.get_by_text(f"{MARKUP} · saved")).to_be_visible()
    for step, turn in ("Previous move", "Their turn"), ("Next move", "moves · estimates"):
        button(page, step).click()
        expect(page.get_by_text(turn)).to_be_visible()
        expect(page.get_by_text(f"{MARKUP} · saved")).to_be_visible()
    link, cgp = shared(page)
    button(page, "Clear").click()
    expect(letters(page)).to_have_count(0)
    button(page, "Save").click()
    page.get_by_label("Name").fill(MARKUP)
    answer(page, "Save")
    expect(page.get_by_text("There is already a position")).to_be_visible()
    answer(page, "Cancel")
    answer(page, "Cancel")
    refusals(page, 409)

    def check():
        expect(page.get_by_label("Your rack")).to_have_value("EHIOTXY")
        expect(line(page).locator(".move")).to_have_text(["I2 ANALOGS", "7H ANALOGS", "4F (C)UR(A)TIVE"])
        assert check_sums(page) == {0: 127, 1: 92}

    page.go_back()
    check()
    page.evaluate("sessionStorage.clear(), localStorage.clear()")
    page.goto("about:blank")
    page.goto(link)
    check()
    button(page, "Clear").click()
    button(page, "Open").click()
    answer(page, MARKUP)
    check()
    page.get_by_role("link", name="Play on").click()
    button(page, "Start game").click()
    expect(page.locator(".player .points")).to_have_text(["127", "92"])
    expect(page.locator(".rack .tile b")).to_have_text(list("EHIOTXY"))
    assert check_sums(page) == {0: 127, 1: 92} and "EHIOTXY/ 127/92" in cgp


def test_other_rules_and_imports_throw_nothing_away(page):
    rules, tiles = page.get_by_label("Rules", exact=True), sum(map(bool, sum(POSITION.board, ())))
    page.goto(analyse(MIDDLE))
    button(page, "Premiums").click()
    button(page, "quadruple word").click()
    page.click("#B1")
    mishap(page, "/position", "held")
    rules.select_option("wordfeud")
    page.wait_for_function("() => network.holding")
    page.get_by_label("Your rack").fill("a*e_")
    page.evaluate("network.release()")
    expect(page).to_have_url(re.compile("a%3Fe%3F.*rules=wordfeud.*layout="))
    expect(page.locator("#B1")).to_have_attribute("data-label", "4W")

    _, cgp = shared(page)
    drawn = tw.Position.from_cgp(cgp).rules
    assert (
        drawn.layout.rows[0][1] == "Q"
        and replace(drawn, layout=tw.Rules.load("wordfeud").layout).name == "wordfeud"
    )
    give(page, f"Tuesday\n'{MIDDLE}'\nMy move.\n")
    expect(page.get_by_label("Your rack")).to_have_value("AAGLNOS")
    expect(rules).to_have_value("wordfeud")
    rules.select_option("wwf-11")
    expect(page.get_by_role("dialog")).to_contain_text("no place for your premiums")
    answer(page, "Change")
    expect(page.locator(".square")).to_have_count(121)
    expect(letters(page)).to_have_count(tiles)
    give(page, f"{cgp}\r\n".encode("utf-16"))
    expect(page.locator("#B1")).to_have_attribute("data-label", "4W")
    give(page, f"Für Jo, 01/02/2024\n{MIDDLE}\n{cgp}".encode("cp1252"))
    expect(page.locator(".toasts")).to_contain_text(re.compile("2 positions.*gives no rules"))

    page.get_by_label("Your rack").fill("AEЖ")
    page.reload()
    expect(page.get_by_text("Cannot read this")).to_be_visible()
    expect(letters(page)).to_have_count(tiles)
    button(page, "Share").click()
    expect(page.locator(".toasts")).to_contain_text("Mend the position first")
    refusals(page, 422, 422)
    give(page, f"{GCG}>bob: AEILMOO -- -7 0\n>ann: 8G .....S +14 42\n>ann: (challenge) +5 47".encode())
    page.reload()
    expect(line(page)).to_contain_text(re.compile("challenged off.*challenge bonus"))
    assert check_sums(page) == {0: 47, 1: 0}
    give(page, f"{MIDDLE} lex absent;")
    expect(page.locator(".toasts")).to_contain_text("not installed")
    go_to(page, "api")
    assert page.locator(".toasts").inner_text() == ""
