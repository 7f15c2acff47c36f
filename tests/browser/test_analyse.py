"""Exploring on the analysis board, and what it must never lose or misstate."""

import re
from dataclasses import replace

from playwright.sync_api import expect

import tilewright as tw
from tests.browser.steps import (
    analyse,
    answer,
    button,
    check_sums,
    go_to,
    letters,
    mishap,
    refusals,
    square,
)
from tests.web.serving import ENDGAME, GCG, MARKUP, MIDDLE, with_bag_of
from tilewright.search.preendgame.solver import Draw, PreEndgame, PreEndgameMove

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


def test_moves_are_ranked_by_the_network_and_compared_with_ones_own(page):
    best, second = tw.assess_moves(POSITION, top=2)
    page.goto(analyse(MIDDLE))
    expect(rows(page).first).to_contain_text(re.compile(f"{best.move}.*{100 * best.win:.1f}%"))
    rows(page).nth(1).click()
    expect(page.get_by_role("group", name="Why")).to_contain_text(f"{second.move} scores {second.move.score}")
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
    position = tw.Position.from_cgp(with_bag_of(1))
    draws = (
        Draw("A", "", 0.5, 1, 9, True),
        Draw("Q", "", 0.25, 0, -9, True),
        Draw("E", "", 0.25, 0.6, 1, False),
    )
    found = PreEndgame((PreEndgameMove(position.moves()[0], 0.65, 2.5, False, False, draws),), False, "")
    monkeypatch.setattr("tilewright.search.analysis.preendgame_under", lambda *_, **__: found)
    page.goto(analyse(position.to_cgp()))
    button(page, "Solve pre-endgame").click()
    expect(page.locator(".draws")).to_have_text(["Wins 50%A", "Open or tied 25%E60%", "Loses 25%Q"])


def test_a_game_of_days_keeps_its_variations_in_a_link_and_under_a_name(page):
    page.goto(analyse(MIDDLE))
    rows(page).nth(1).dblclick()
    expect(page.get_by_text("Their turn")).to_be_visible()
    button(page, "Previous move").click()
    rows(page).filter(has_text="I2 ANALOGS").dblclick()
    expect(line(page).locator(".others")).to_contain_text("7H ANALOGS")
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
    give(page, f"'{MIDDLE}'\n")
    expect(page.get_by_label("Your rack")).to_have_value("AAGLNOS")
    expect(rules).to_have_value("wordfeud")
    rules.select_option("wwf-11")
    expect(page.get_by_role("dialog")).to_contain_text("no place for your premiums")
    answer(page, "Change")
    expect(page.locator(".square")).to_have_count(121)
    expect(letters(page)).to_have_count(tiles)
    give(page, f"{cgp}\r\n".encode("utf-16"))
    expect(page.locator("#B1")).to_have_attribute("data-label", "4W")

    page.get_by_label("Your rack").fill("AEЖ")
    page.reload()
    expect(page.get_by_text("Cannot read this")).to_be_visible()
    expect(letters(page)).to_have_count(tiles)
    button(page, "Share").click()
    expect(page.locator(".toasts")).to_contain_text("Mend the position first")
    refusals(page, 422, 422)
    give(page, GCG.encode())
    expect(line(page).locator(".move")).to_have_count(4)
    assert check_sums(page) == {0: 28, 1: 7}
    give(page, f"{MIDDLE} lex absent;")
    expect(page.locator(".toasts")).to_contain_text("not installed")
    go_to(page, "api")
    assert page.locator(".toasts").inner_text() == ""
