import pytest
from playwright.sync_api import expect

from benchmarks.site import FIRST_PICTURE_KB, NO_WEBASSEMBLY, asked, compressed_size
from tests.web.browser.visitor import PHONE


@pytest.fixture
def waiting(new_visitor):
    """Make visitors whose Python never arrives."""

    def make(**options):
        visitor = new_visitor(**options)
        visitor.page.add_init_script("Worker = class { postMessage() {} }")
        return visitor

    return make


def test_words_and_picture_come_before_python_and_within_the_budget(waiting, host, built):
    before = len(asked(host))
    visitor = waiting().open()
    expect(visitor.page.locator("[data-python=loading]")).to_be_visible()
    assert visitor.heading.inner_text() and visitor.verdict and len(set(visitor.picture)) > 1
    assert compressed_size(built.parent, asked(host)[before:]) <= FIRST_PICTURE_KB * 1e3


def test_a_link_says_that_the_still_picture_is_not_its_own(waiting, site):
    page = waiting().page
    page.goto(f"{site}/list-rounding/?d=7&v=1")
    page.wait_for_selector("[data-python=loading]")
    style = "(node, part) => getComputedStyle(node, part)[part ? 'content' : 'backgroundImage']"
    pictures = page.locator("[data-region=pictures]")
    assert "list-rounding.svg" in pictures.evaluate(style)
    assert "only the page's opening picture" in pictures.evaluate(style, "::before")


def test_the_status_leaves_an_excerpts_controls_in_view(waiting):
    visitor = waiting().open("embed/list-rounding/?panels=magnifier&controls=d,epsilon")
    status = visitor.page.locator("[data-python=loading]").bounding_box()
    assert status["y"] + status["height"] < visitor.entry("epsilon").bounding_box()["y"]


def test_the_menu_fits_a_phone_and_follows_its_theme(waiting):
    page = waiting(**PHONE, color_scheme="dark").open().page
    expect(page.locator("nav")).to_have_attribute("data-dark", "true")
    for group in page.locator("nav details").all()[::-1]:
        group.locator("summary").tap()
        box = group.locator("div").bounding_box()
        assert 0 <= box["x"] < box["x"] + box["width"] <= 390
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_without_webassembly_the_picture_stays_with_a_reason(new_visitor):
    visitor = new_visitor()
    visitor.page.add_init_script(NO_WEBASSEMBLY)
    expect(visitor.open("partition/").page.locator("[data-region=status]")).to_contain_text(
        "WebAssembly"
    )
    assert visitor.picture and visitor.verdict


def test_a_file_that_the_host_lacks_is_named(new_visitor):
    visitor = new_visitor()
    visitor.page.context.route("**/library.zip", lambda route: route.fulfill(status=404))
    expect(visitor.open().page.locator("[data-region=status]")).to_contain_text(
        "library.zip is missing"
    )


def test_without_javascript_the_picture_stays_with_a_reason(new_visitor, site):
    page = new_visitor(java_script_enabled=False).page
    page.goto(f"{site}/partition/")
    expect(page.get_by_text("that needs JavaScript")).to_be_visible()
    assert page.locator("h1").inner_text()
    assert page.locator("[data-region=still] img").bounding_box()["height"] > 300


@pytest.mark.parametrize("name", ["library.zip", "packages.zip"])
def test_a_missing_file_is_named_even_if_that_is_learned_last(new_visitor, name):
    visitor, held = new_visitor(), []
    visitor.page.context.route(f"**/{name}", lambda route: held.append(route))
    with visitor.page.context.expect_event("requestfinished", lambda r: r.url.endswith(".wasm")):
        visitor.open()
    visitor.page.wait_for_timeout(3000)  # for Pyodide to get as far as it can without the file
    held[0].fulfill(status=404, body="Not found")
    expect(visitor.page.locator("[data-region=status]")).to_contain_text(f"{name} is missing")
