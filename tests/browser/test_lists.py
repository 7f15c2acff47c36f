"""Adding word lists of one's own, in any language."""

import re

from playwright.sync_api import expect

from tests.browser.steps import button
from tests.words.languages import DUTCH, as_file
from tilewright.evaluation.leaves import forget_defaults
from tilewright.web.routes import choices
from tilewright.words.lexicon import Lexicon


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
