import pytest
from playwright.sync_api import expect

from tests.web.browser.test_every_page import ROUTES, open_on_a_picture
from tests.web.browser.visitor import PHONE, middle

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) Mobile/15E148 Safari/604.1"

pytestmark = pytest.mark.in_app


@pytest.fixture
def phone(new_visitor):
    return new_visitor(**PHONE)


@pytest.fixture
def track(phone):
    slider = phone.open("certificates?delta=0.01").slider("certificate")
    slider.scroll_into_view_if_needed()
    return slider


def share_of(track):
    return track.evaluate("({ value, min, max }) => (value - min) / (max - min)")


def test_a_finger_drags_from_anywhere_on_the_track(phone, track):
    phone.swipe(middle(track, 0.9), middle(track, 0.5))
    assert share_of(track) == pytest.approx(0.5, abs=0.1)
    assert phone.settings["certificate"] == track.input_value()


def test_a_tap_sets_a_slider(phone, track):
    phone.page.touchscreen.tap(*middle(track, 0.75))
    assert phone.settle().settings["certificate"] == track.input_value()
    assert share_of(track) == pytest.approx(0.75, abs=0.1)


@pytest.mark.parametrize("drift", [0, 25])
def test_a_scroll_that_starts_on_a_slider_changes_nothing(phone, track, drift):
    before, asked, (x, y) = phone.settings, len(phone.questions), middle(track, 0.8)
    phone.swipe((x, y), (x - drift, y - 160))
    assert phone.settings == before
    assert (track.input_value(), len(phone.questions)) == (before["certificate"], asked)
    assert middle(track)[1] < y - 50


@pytest.mark.parametrize("route", ROUTES)
def test_the_main_picture_and_the_first_slider_share_the_screen(phone, route):
    phone.host = "embed/"
    page = open_on_a_picture(phone, {"learn": "learn?step=grid"}.get(route, route)).page
    slider = page.locator("input[type=range]").first
    slider.evaluate("(slider) => slider.scrollIntoView({ block: 'nearest' })")
    for part in (page.locator("[data-main=true]"), slider):
        expect(part).to_be_in_viewport(ratio=0.98)
        assert part.evaluate(
            "(part, at) => part.contains(document.elementFromPoint(...at))", middle(part)
        )


@pytest.mark.parametrize("agent", [None, IPHONE], ids=["narrow window", "iPhone"])
def test_the_menu_closes_after_a_choice(new_visitor, agent):
    phone = new_visitor(**PHONE, user_agent=agent)
    page = phone.open("costs").page
    for title, scene in [("Queries", "queries"), ("Costs", "costs")]:
        page.get_by_test_id("stExpandSidebarButton").tap()
        phone.switch_to(title, scene)
        expect(page.get_by_test_id("stSidebar")).to_have_attribute("data-collapsed", "true")


@pytest.mark.parametrize("route", ["list-rounding", "certificates"])
def test_d_epsilon_delta_and_their_numbers_are_on_a_small_screen_with_the_picture(
    new_visitor, route
):
    phone = new_visitor(**PHONE | {"viewport": {"width": 390, "height": 664}}).open(route)
    plot = phone.page.locator("[data-main=true] [data-plot]")
    assert plot.bounding_box()["height"] >= 0.45 * 664
    numbers = phone.page.locator("[data-readout]:visible").all()
    for part in [plot, *map(phone.slider, ("d", "epsilon", "delta")), *numbers]:
        expect(part).to_be_in_viewport(ratio=0.98)


def test_a_caption_that_wraps_leaves_the_strip_its_height(new_visitor):
    strip = new_visitor(**PHONE).open("certificates?d=50").panel("certificates")
    expect(strip).to_contain_text("in groups of")
    assert strip.locator("[data-plot]").bounding_box()["height"] >= 30


def is_uncovered(part):
    expect(part).to_be_in_viewport(ratio=0.98)
    hit = "(part, at) => part.contains(document.elementFromPoint(...at))"
    return part.evaluate(hit, middle(part))


@pytest.mark.parametrize(
    ("route", "control"),
    [
        ("", "input[name=delta]"),
        ("partition", "input[name=shift]"),
        ("list-rounding", "input[name=delta]"),
        ("certificates", "input[name=delta]"),
        ("one-coin", "input[name=bias]"),
        ("sperner", "[data-action=undo]"),
        ("thresholds", "input[name=d]"),
        ("costs", "input[name=d]"),
    ],
)
def test_a_short_phone_has_the_picture_its_sentence_and_its_control(new_visitor, route, control):
    short = PHONE | {"viewport": {"width": 390, "height": 664}, "reduced_motion": "reduce"}
    page = new_visitor(**short).open(route).page
    for part in ("[data-main=true]", "[data-region=verdict]", control):
        assert is_uncovered(page.locator(part)), part


@pytest.mark.parametrize("route", ["paper", "paper?step=lemma-3-7", "list-rounding", "sperner"])
@pytest.mark.parametrize(("width", "height"), [(664, 390), (750, 342), (844, 390)])
def test_a_phone_held_sideways_has_a_whole_picture(new_visitor, route, width, height):
    phone = new_visitor(**PHONE | {"viewport": {"width": width, "height": height}}).open(route)
    plot = phone.page.locator("[data-main=true] [data-plot]")
    expect(plot).to_be_in_viewport(ratio=0.98)
    assert plot.bounding_box()["height"] >= 0.5 * height
