"""A student at the class's page."""

from playwright.sync_api import expect

from tests.web.browser.visitor import PHONE


def join_address(projector):
    return projector.page.locator("a[data-join]").get_attribute("href")


def joined(new_visitor, address, **options):
    phone = new_visitor(**PHONE, **options)
    phone.page.goto(address)
    phone.page.wait_for_selector("[data-lab]")
    return phone


def expect_labs(projector, count):
    expect(projector.page.locator("[data-readout=labs]")).to_have_attribute(
        "data-value", str(count)
    )
