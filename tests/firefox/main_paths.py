"""The main paths in a stock Firefox, which Playwright cannot drive. `make firefox` runs this file."""

import shutil

import pytest
from selenium.common.exceptions import ElementClickInterceptedException, StaleElementReferenceException
from selenium.webdriver import ActionChains, Firefox, FirefoxOptions, FirefoxService, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

import tilewright as tw
from tests.browser.steps import PAGES, SEED, analyse, square
from tests.scan.pictures import POSITION, saved, screen_of
from tests.web.serving import ENDGAME, client_for, ok, serving, start
from tilewright.web.app import create_app

PASSING = ElementClickInterceptedException, StaleElementReferenceException, IndexError


class Page:
    def __init__(self, driver, link):
        self.driver, self.link = driver, link
        self.until = WebDriverWait(driver, 90, 0.1, PASSING).until

    def open(self, address):
        self.driver.get(self.link + address)

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector):
        return self.until(lambda _: self.all(selector)[0], selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(each => each.textContent)"
        return self.driver.execute_script(script, selector)

    def says(self, text, selector="main"):
        self.until(lambda _: any(text in each for each in self.texts(selector)), f"{selector} lacks {text}")

    def click(self, selector):
        self.until(lambda _: self.all(selector)[0].click() or True, selector)

    def press(self, name):
        path = f"//*[self::button or self::a][starts-with(., '{name}') or @aria-label='{name}']"

        def pressed(_):
            found = self.driver.find_elements(By.XPATH, path)
            return [each for each in found if each.is_displayed() and each.is_enabled()][-1].click() or True

        self.until(pressed, name)

    def type(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def resize(self, width, height):
        size = {"width": width, "height": height}
        self.driver.browsing_context.set_viewport(self.driver.current_window_handle, size)


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    browser, driver = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    assert browser and driver, "this needs Firefox and geckodriver on PATH"
    options = FirefoxOptions()
    options.binary_location, options.enable_bidi = browser, True
    options.add_argument("-headless")
    with (
        serving(create_app(database=tmp_path_factory.mktemp("firefox") / "games.sqlite")) as link,
        Firefox(options, FirefoxService(driver)) as opened,
    ):
        page = Page(opened, link)
        page.errors = []
        opened.script.add_javascript_error_handler(page.errors.append)
        yield page


@pytest.fixture
def page(firefox):
    firefox.resize(1280, 760)
    firefox.errors.clear()
    yield firefox
    # A request that a newer one replaces ends in an AbortError. The app dismisses it, but Firefox logs it.
    assert [error.text for error in firefox.errors if not error.text.startswith("AbortError")] == []


def test_typing_a_position_searching_it_and_keeping_a_variation(page):
    page.open("#/analyse")
    page.click("#H8")
    page.type("dog")
    page.find("[aria-label='Your rack']").send_keys("aeinrst")
    position = tw.Position.from_cgp("15/15/15/15/15/15/15/7DOG5/15/15/15/15/15/15/15 AEINRST/ 0/0 0")
    best = tw.assess_moves(position, top=1)[0].move
    page.says(str(best), ".moves tbody tr:first-child")
    page.click(".moves tbody td")
    page.press("Replies")
    page.find(".heat")
    Select(page.find("[aria-label='Time limit']")).select_by_value("3")
    page.press("Simulate")
    page.says("Finished")
    page.click(".detail .row .button")
    page.says(str(best), ".variation")
    page.press("Save")
    page.type("Ann", Keys.ENTER)
    page.says("Ann · saved")
    page.driver.refresh()
    page.says(str(best), ".variation")
    page.press("Share")
    page.press("Copy Link")
    page.says("Copied")


def test_an_endgames_line_and_a_picture(page, tmp_path):
    page.open(analyse(ENDGAME["cgp"]))
    page.press("Solve endgame")
    page.says("Finished · proven")
    page.press("Step through")
    page.says(f"+{ENDGAME['value']} over the line")
    (tmp_path / "game.png").write_bytes(saved(screen_of().picture))
    page.find("input[type=file]").send_keys(str(tmp_path / "game.png"))
    page.says(str(tw.assess_moves(POSITION, top=1)[0].move), ".moves")
    page.driver.back()
    page.says(f"+{ENDGAME['value']} over the line")


def test_a_whole_game_and_its_review(page):
    with client_for(page.link) as api:
        game = start(api, seed=SEED)
        page.open(f"#/play?game={game['id']}")
        for row, column, tile in tw.Game(seed=SEED).position.moves()[0].placements:
            held = page.find(f".rack [aria-label={tile}]")
            ActionChains(page.driver).drag_and_drop(held, page.find(square(row, column))).perform()
        page.type(Keys.ENTER)
        while True:
            rows = len(game["history"])
            page.until(lambda _, rows=rows: len(page.all(".sheet tbody tr")) > rows + 1)
            if (game := ok(api.get(f"games/{game['id']}")))["over"]:
                break
            page.press("Hint")
            page.until(lambda _: "for" in page.texts(".main")[0] or page.texts(".toasts")[0])
            for name in ["Play for"] if "for" in page.texts(".main")[0] else ["Pass", "Pass"]:
                page.press(name)
    page.says("a player has gone out")
    assert page.texts(".player .points") == list(map(str, game["scores"]))
    page.press("Review this game")
    page.find(".graph .curve")
    page.says("Quick review")


def test_words_scavenge_and_every_page_from_a_phones_menu(page):
    page.open("#/scavenge?hand=QUIZDOG")
    page.find("[aria-label=Word]").send_keys("dog", Keys.ENTER)
    page.press("Compare with the engine")
    page.says("27", ".solutions .points")
    page.open("#/words")
    page.find("[aria-label=Letters]").send_keys("odg")
    page.says("GOD")
    page.resize(375, 553)
    for name in PAGES:
        if not page.find(f"nav [data-page={name}]").is_displayed():
            page.click("nav .more")
        page.click(f"nav [data-page={name}]")
        page.find(f"nav [data-page={name}][aria-current]")
        page.find("main .card")
        assert page.driver.execute_script("return document.documentElement.scrollWidth") <= 375, name
        assert "cannot be shown" not in page.texts("main")[0]
