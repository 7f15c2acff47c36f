"""What the browser tests do and look at again and again."""

import json
import re
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.web.serving import client_for, start
from tilewright import web

SEED = 3
PAGES = re.findall(r'^  (\w+): \["', (Path(web.__file__).parent / "static/js/menu.js").read_text(), re.M)
NETWORK = (Path(__file__).parent / "network.js").read_text()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def answer(page, name):
    """Press a button of the dialog that is on top."""
    button(page.get_by_role("dialog").last, name).click()


def letters(page, kind=""):
    return page.locator(f".board .tile{kind} b")


def square(row, column):
    return f"#{chr(65 + column)}{row + 1}"


def analyse(cgp, **values):
    return f"#/analyse?{urlencode({'cgp': cgp, **values})}"


def go_to(page, name):
    """By the menu, which on a narrow screen has some pages under More."""
    tab = page.locator(f"nav [data-page={name}]")
    if not tab.is_visible():
        page.locator("nav .more").click()
    tab.click()
    expect(tab).to_have_attribute("aria-current", "page")


def open_game(page, link, **settings):
    with client_for(link) as api:
        game = start(api, **{"seed": SEED} | settings)
    page.goto(f"#/play?game={game['id']}")
    expect(page.get_by_text("Your turn")).to_be_attached()
    return game


def tab_to(page, locator):
    handle = locator.element_handle()
    for _ in range(60):
        if handle.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {locator}")


def centre(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag_finger(phone, source, target, shares=(0.5, 1, 1)):
    """`shares` of the way are its steps. By default it rests before it lifts."""
    if phone.context.browser.browser_type.name != "chromium":
        return source.drag_to(target)
    screen, (x, y), (to_x, to_y) = phone.context.new_cdp_session(phone), centre(source), centre(target)
    steps = [("touchMove", [{"x": x + (to_x - x) * share, "y": y + (to_y - y) * share}]) for share in shares]
    for kind, points in ("touchStart", [{"x": x, "y": y}]), *steps, ("touchEnd", []):
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def mishap(page, route, what):
    """See network.js, which the page must have been given."""
    page.evaluate(f"network.next.push({json.dumps([route, what])})")


def settle(page):
    page.wait_for_function("() => network.isQuiet()", polling=50)


def refusals(page, *statuses):
    """Chromium logs each refused request as an error. These were meant."""
    for status in statuses:
        if logged := next((fault for fault in page.faults if f"status of {status}" in str(fault)), None):
            page.faults.remove(logged)


def lay(page, square, letters, down=False):
    page.click(f"#{square}")
    if down:
        page.keyboard.press("Space")
    page.keyboard.type(letters)


def upload(page, gcg):
    """To review it."""
    page.goto("#/review")
    page.set_input_files(
        "input[type=file]", {"name": "a.gcg", "mimeType": "text/plain", "buffer": gcg.encode()}
    )


def is_in_sight(locator):
    """Whether it is on the screen from top to bottom, with nothing over it."""
    return locator.evaluate("""(element) => {
      const { x, width, top, bottom } = element.getBoundingClientRect();
      const shows = (y) => element.contains(document.elementFromPoint(x + width / 2, y));
      return shows(top + 2) && shows(bottom - 2);
    }""")


def scores(page):
    return [int(text.replace("−", "-")) for text in page.locator(".player .points").all_inner_texts()]


def check_sums(page):
    """Every row of a score sheet adds to its player's total, and the totals are returned by seat."""
    rows = page.locator("tr[data-seat]").evaluate_all(
        "rows => rows.map(row => [row.dataset.seat, row.cells[2].textContent, row.cells[3].textContent])"
    )
    totals = {}
    for seat, *figures in rows:
        score, total = (int(figure.replace("−", "-")) if figure else None for figure in figures)
        if total is not None:
            assert score is None or totals.get(int(seat), 0) + score == total, rows
            totals[int(seat)] = total
    return totals
