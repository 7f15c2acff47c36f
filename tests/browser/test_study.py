"""The pages Words, Study and My games."""

import pytest
from playwright.sync_api import expect

from tests.web.serving import serving
from tilewright.study.cards import Cards
from tilewright.web.app import create_app


@pytest.fixture
def link(tmp_path):
    """Each test has its own games and cards."""
    with serving(create_app(database=tmp_path / "games.sqlite")) as link:
        yield link


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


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
