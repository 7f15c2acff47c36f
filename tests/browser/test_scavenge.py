from playwright.sync_api import expect

from tests.browser.steps import button, drag_finger, mishap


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


def test_a_blank_is_used_once_and_a_removed_word_goes_back_to_its_places(page):
    page.goto("#/scavenge?hand=ACT%3FGO&lexicon=english")
    row, word = page.get_by_role("group", name="Unused tiles"), page.get_by_label("Word", exact=True)
    expect(row.locator(".tile")).to_have_count(6)
    before = row.locator("b").all_inner_texts()
    button(row, "blank").click()
    button(page.get_by_role("dialog"), "B").click()
    expect(row.locator(".lifted")).to_have_attribute("aria-label", "blank")
    row.locator(".lifted").click()
    expect(word).to_have_value("")
    word.fill("cat")
    word.press("Enter")
    expect(row.locator(".tile")).to_have_count(3)
    button(row, "G").drag_to(button(row, "O"))
    button(page, "Remove CAT").click()
    before.remove("G")
    before.insert(before.index("O") + 1, "G")
    expect(row.locator("b")).to_have_text(before)
    word.fill("GO")
    button(page, "Deal").click()
    expect(word).to_have_value("")


def test_a_finger_scrolls_a_large_hand_and_taps_at_once_after_a_drag(phone):
    phone.goto(f"#/scavenge?hand={'AEILNRSTOD' * 10}&lexicon=english")
    row = phone.get_by_role("group", name="Unused tiles")
    tiles = row.locator(".tile")
    row.scroll_into_view_if_needed()
    drag_finger(phone, tiles.nth(0), tiles.nth(5), shares=[step / 8 for step in range(1, 9)])
    tiles.nth(2).tap()
    expect(phone.get_by_label("Word", exact=True)).to_have_value("A")
    drag_finger(phone, tiles.nth(30), tiles.nth(2))
    expect(row).not_to_have_js_property("scrollTop", 0)
