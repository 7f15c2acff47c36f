from playwright.sync_api import expect

from tests.browser.steps import button, mishap


def test_no_word_and_no_letter_is_dropped(page):
    points, word = page.locator(".solutions .points"), page.get_by_label("Word", exact=True)
    page.goto("#/scavenge?hand=CT%3FDOGQIZA&lexicon=english")
    expect(points).to_have_text(["0"])
    mishap(page, "/scavenge", "held")
    word.fill("c?t dog")
    page.keyboard.press("Enter")
    page.keyboard.type("q")
    page.wait_for_function("() => network.holding")
    page.evaluate("network.release()")
    expect(points).to_have_text(["9"])
    page.keyboard.type("i")
    page.keyboard.press("Enter")
    expect(points).to_have_text(["20"])
    page.get_by_label("Word list").select_option("english-d1")
    expect(page.locator(".uncounted").last).to_contain_text("QI is not in the word list english-d1")
    page.get_by_label("Word list").select_option("english")
    expect(points).to_have_text(["20"])
    button(page, "Deal").click()
    expect(points).to_have_text(["0"])
    page.go_back()
    expect(points).to_have_text(["20"])
