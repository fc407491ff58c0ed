from benchmarks import harness
from tests.engines.pixels import colored_share

ROUTES = sorted(script.stem.replace("_", "-") for script in harness.ROOT.glob("pages/*.py"))
ROUTES.remove("home")


def assert_drawn(visitor, route):
    assert visitor.all(f"[data-stage={route}]"), route
    assert visitor.text(".rx-screen h1") and visitor.text(".rx-verdict"), route
    assert visitor.all("[data-readout][data-value]"), route
    assert visitor.notices == [], route
    panels = [panel.get_dom_attribute("data-panel") for panel in visitor.all("[data-panel]")]
    assert any(colored_share(visitor.picture(panel)) > 0.002 for panel in panels), route


def test_every_page_opens_from_the_menu_and_draws(visitor):
    assert_drawn(visitor.open("", host=""), "home")
    for route in ROUTES:
        visitor.switch_to(route)
        if route == "editor":
            visitor.press("add-slide")
            assert visitor.text(".rx-screen h1") == "New slide"
            continue
        if route == "learn":  # it opens on a slide of text, and then asks
            visitor.press("next").press("next")
        if route == "class":  # its raw dots are gray
            visitor.press("bricks")
        if route == "lecture":  # its first question has gray dots alone
            visitor.press("next")
        assert_drawn(visitor, route)
