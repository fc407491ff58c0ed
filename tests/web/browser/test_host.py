"""The stage as a guest of Streamlit."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.in_app


def test_a_theme_chosen_on_one_page_survives_a_reload_of_another(visitor):
    page = visitor.open("costs").page
    page.get_by_test_id("stMainMenu").locator("button").click()
    page.get_by_role("menuitemradio", name="Dark").click()
    page.wait_for_selector("[data-dark=true]")
    page.keyboard.press("Escape")
    visitor.switch_to("Lecture", "lecture").page.reload()
    expect(visitor.settle().page.locator("[data-stage]")).to_have_attribute("data-dark", "true")


def test_parameters_of_others_stay_in_the_address(visitor):
    visitor.open("costs?d=3&embed=true&embed_options=light_theme&course=a%26b")
    assert visitor.notices == []
    wanted = {"d": "5", "embed": "true", "embed_options": "light_theme", "course": "a&b"}
    assert wanted.items() <= visitor.type("d", 5).settings.items()


def test_focus_stays_on_a_button_whose_label_changes(visitor):
    button = visitor.open("certificates").button("own")
    label = button.inner_text()
    button.press("Enter")
    expect(button).not_to_have_text(label)
    expect(button).to_be_focused()


def test_focus_stays_in_the_stage_when_its_button_goes(visitor):
    visitor.open("thresholds").button("bound").press("Enter")
    expect(visitor.button("bound")).to_have_count(0)
    assert visitor.page.evaluate("document.activeElement.closest('[data-stage]') !== null")
