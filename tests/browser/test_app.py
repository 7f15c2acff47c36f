"""The pages that have no board, and the shell around them all."""

from playwright.sync_api import expect

from tests.browser.steps import button


def test_scavenge_words_the_reference_and_the_theme(page):
    page.goto("#/scavenge")
    expect(page.locator(".hand .tile")).to_have_count(15)
    page.get_by_label("Hand", exact=True).fill("quizdog")
    expect(page.locator(".hand .tile")).to_have_count(7)
    for letter in "DGO":
        button(page, letter).click()
    button(page, "Add").click()
    expect(page.get_by_role("alert").filter(has_text="DGO is not in")).to_be_visible()
    page.get_by_label("Word", exact=True).fill("dog")
    page.keyboard.press("Enter")
    expect(page.locator(".solutions .points")).to_have_text(["5"])
    button(page, "Compare with the engine").click()
    expect(page.locator(".solutions .points")).to_have_text(["5", "27", "27"])

    page.get_by_role("link", name="Words").click()
    page.get_by_label("Letters").fill("odg")
    page.get_by_role("button", name="GOD").click()
    expect(page.get_by_role("group", name="Back hooks")).to_contain_text("S")
    button(page, "Judge").click()
    expect(page.get_by_text("The play is valid")).to_be_visible()

    page.get_by_role("link", name="API").click()
    page.get_by_text("List the best moves").click()
    expect(page.get_by_text("equity | score | win; default equity")).to_be_visible()
    expect(page.get_by_text("Of all legal moves")).to_be_visible()

    light, dark = "rgb(242, 241, 236)", "rgb(21, 23, 22)"
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", dark)
    button(page, "Switch between light and dark").click()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", light)
