import pytest
from playwright.sync_api import expect

from replicability_app.hosts.catalog import all_pages, route_of
from tests.web.browser.test_access import violations
from tests.web.browser.visitor import pictures

TWO_STAGES = """async () => {
  const { Stage } = await import("/stage/static/stage/stage.js");
  const { ServerTransport } = await import("/stage/static/transport/server.js");
  const { page } = JSON.parse(document.querySelector("[data-embed] script").textContent);
  const parent = Object.assign(document.createElement("div"), { id: "second" });
  document.body.append(parent);
  window.second = new Stage(parent, page, {
    transport: new ServerTransport(page.scene, {}),
    store: { recall: () => null, remember() {} },
    place: { current: () => location, query: "?d=3", shared: "", show() {}, route: (name) => name },
    classroom: "",
  });
}"""


@pytest.mark.parametrize("route", [route_of(name) for name in all_pages()])
def test_every_page_stands_alone(visitor, route):
    page = visitor.open(f"embed/{route}").page
    own = ("/embed/", "/stage/")
    assert [url for url in visitor.requests if not any(part in url for part in own)] == []
    assert route == "plan" or not any("plotly.min.js" in url for url in visitor.requests)
    assert visitor.verdict
    assert visitor.notices == []
    assert violations(page) == []
    assert "$" not in page.locator("[data-region=words]").inner_text()
    if route not in ("lecture", "learn", "editor"):  # they have no formula
        expect(page.locator("math").first).to_be_visible()


def normalized(scope):
    scope.locator("[data-stage][data-busy=false]").wait_for()
    return pictures(scope)


def assert_independent(first, second):
    for one, other in [(first, second), (second, first)]:
        moved, still = normalized(one), normalized(other)
        one.locator("[data-gesture=turn] [data-plot]").first.press("ArrowLeft")
        one.locator("[data-entry=d]").fill("4" if one is first else "2")
        one.locator("[data-entry=d]").press("Enter")
        assert normalized(one) != moved
        assert normalized(other) == still
    expect(first.locator("[data-entry=d]")).to_have_value("4")


def test_two_stages_in_one_document(visitor):
    page = visitor.open("embed/thresholds?d=3").page
    page.evaluate(TWO_STAGES)
    first = page.locator("[data-embed]")
    assert_independent(first, page.locator("#second"))
    page.evaluate("second.close()")
    assert visitor.type("d", 5).settings["d"] == "5"


def test_two_frames_of_one_page(visitor):
    page = visitor.page
    page.goto(f"{visitor.url}/_stcore/health")
    frame = '<iframe src="/embed/thresholds" width="1000" height="650"></iframe>'
    page.evaluate("(html) => (document.body.innerHTML = html)", 2 * frame)
    frames = [page.locator("iframe").nth(i).content_frame for i in (0, 1)]
    for each in frames:
        each.locator("input[type=range][name=d]").fill("3")
    assert_independent(*frames)
    before = [normalized(each) for each in frames]
    for each in page.main_frame.child_frames:
        with each.expect_navigation(wait_until="load"):
            page.wait_for_timeout(450)  # the address follows a little later
            each.evaluate("location.reload()")
    assert [normalized(each) for each in frames] == before


def test_an_excerpt_without_words_does_not_fetch_the_typesetter(visitor):
    visitor.open("embed/partition?panels=plane").page.wait_for_load_state("networkidle")
    assert visitor.picture and not any("katex" in url for url in visitor.requests)
