"""Giving the app a picture; and screenshots of our own boards, whose looks no training picture has."""

import base64
import re
from urllib.parse import quote

from playwright.sync_api import expect

import tilewright as tw
from tests.browser.steps import is_in_sight
from tests.scan.pictures import CGP, POSITION, TILES, saved, screen_of
from tilewright.scan.drawn.board import Tile


def check(screenshot):
    reading = tw.read_picture(screenshot)
    assert (reading.draft.board, reading.draft.rack, reading.rules) == (
        POSITION.board,
        POSITION.rack,
        POSITION.rules,
    )
    assert len(reading.doubts) <= 2
    assert reading.scores in (None, POSITION.scores)


def test_the_svg_board(page):
    page.set_content(POSITION.to_svg())
    check(page.screenshot())


def test_the_analysis_board_on_a_dark_phone(phone):
    phone.emulate_media(color_scheme="dark")
    phone.goto(f"#/analyse?cgp={quote(CGP)}")
    phone.get_by_role("button", name="Try", exact=True).click()
    expect(phone.locator(".rack .tile").nth(6)).to_be_visible()
    check(phone.screenshot(type="jpeg", quality=85))


def test_on_a_phone_choose_a_picture_correct_a_square_and_see_the_best_move(phone):
    # The picture has an S, with a Q's value, where the game has its Q.
    picture = screen_of(shape="phone", tiles=TILES | {(9, 1): Tile("S", 10)}).picture
    phone.goto("#/analyse")
    with phone.expect_file_chooser() as chooser:
        phone.get_by_role("button", name="Picture").tap()
    chooser.value.set_files({"name": "game.png", "mimeType": "image/png", "buffer": saved(picture)})
    doubt, square = phone.get_by_role("group", name="B10"), phone.locator("#B10")
    expect(doubt.get_by_role("img", name="B10 in the picture")).to_be_visible()
    expect(square).to_have_attribute("aria-label", re.compile("B10 S.*in doubt"))
    is_drawn = "crop => crop.getContext('2d').getImageData(48, 20, 1, 1).data[3] > 0"
    expect(phone.locator(".moves tbody tr").first).to_be_visible()
    assert doubt.locator("canvas").evaluate(is_drawn)
    assert is_in_sight(doubt)
    doubt.get_by_role("button", name="Q", exact=True).tap()
    expect(square).to_have_attribute("aria-label", "B10 Q")
    expect(phone.get_by_text("No square is in doubt")).to_be_visible()
    best = tw.best_move(POSITION)
    expect(phone.locator(".moves tbody tr").first).to_contain_text(str(best))
    assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth")
    phone.get_by_role("button", name="Undo").tap()
    expect(square).to_have_attribute("aria-label", re.compile("B10 S.*in doubt"))

    phone.reload()
    expect(square).to_have_attribute("aria-label", re.compile("B10 S.*in doubt"))
    expect(phone.locator(".moves tbody tr").first).to_be_visible()
    assert doubt.locator("canvas").evaluate(is_drawn)
    assert is_in_sight(doubt)

    # Other rules read the picture again, with its S, and what was answered and typed stays.
    file = phone.locator("input[type=file]")
    with phone.expect_response(re.compile("/picture")):
        file.set_input_files({"name": "game.png", "mimeType": "image/png", "buffer": saved(picture)})
    doubt.get_by_role("button", name="Q", exact=True).tap()
    phone.get_by_role("button", name="Game", exact=True).tap()
    phone.get_by_label("Your score").and_(phone.locator("input")).fill("123")
    phone.get_by_label("Their tiles").fill("AE")
    with phone.expect_response(re.compile("/picture.*rules=wwf")):
        phone.get_by_label("Rules", exact=True).select_option("wwf")
    expect(phone).to_have_url(re.compile(r"1QUOTH.*/AE\+123/.*rules="))
    expect(square).to_have_attribute("aria-label", "B10 Q")
    expect(doubt).to_be_hidden()

    phone.get_by_role("button", name="Share").scroll_into_view_if_needed()
    file.set_input_files({"name": "game.png", "mimeType": "image/png", "buffer": b"no picture"})
    assert is_in_sight(phone.get_by_label("From the picture").get_by_role("alert"))
    assert "422" in phone.faults.pop()


GIVE = """([name, data]) => {
  const transfer = new DataTransfer();
  const bytes = Uint8Array.from(atob(data), (char) => char.charCodeAt(0));
  transfer.items.add(new File([bytes], "game.png", { type: "image/png" }));
  const settings = { dataTransfer: transfer, clipboardData: transfer, bubbles: true, cancelable: true };
  document.body.dispatchEvent(new (name === "drop" ? DragEvent : ClipboardEvent)(name, settings));
}"""


def test_a_picture_is_pasted_or_dropped_and_a_refusal_keeps_the_board(page):
    def give(event, picture):
        page.evaluate(GIVE, [event, base64.b64encode(saved(picture)).decode()])

    picture, tiles = screen_of().picture, page.locator(".board .tile")
    page.goto("#/analyse")
    expect(page.get_by_role("button", name="Picture")).to_be_visible()
    give("paste", picture)
    expect(tiles).to_have_count(len(TILES))
    expect(page.get_by_label("Your rack")).to_have_value(POSITION.rack)
    give("drop", picture.crop((100, 100, 600, 600)))
    expect(page.get_by_text("The board is zoomed in")).to_be_visible()
    expect(tiles).to_have_count(len(TILES))
    assert "422" in page.faults.pop()


def test_the_first_of_many_doubts_is_in_sight_on_the_smallest_phone(phone):
    unlike = {at: tile._replace(value=9) for at, tile in list(TILES.items())[:3]}
    picture = screen_of(shape="phone", tiles=TILES | unlike).picture
    phone.set_viewport_size({"width": 375, "height": 553})
    phone.goto("#/analyse")
    phone.set_input_files(
        "input[accept*=png]", {"name": "game.png", "mimeType": "image/png", "buffer": saved(picture)}
    )
    expect(phone.locator(".doubt").nth(2)).to_be_attached()
    expect(phone.locator(".moves tbody tr").first).to_be_visible()
    assert is_in_sight(phone.get_by_role("button", name="All are right"))
    assert is_in_sight(phone.locator(".doubt").first)
