from benchmarks.site import asked, await_python

_KEPT = """async () => {
  const [name] = await caches.keys();
  return (await (await caches.open(name)).keys()).some(({ url }) => url.endsWith("plotly.min.js"));
}"""


def kept_offline(page):
    await_python(page)
    page.wait_for_function("navigator.serviceWorker.controller")


def test_plotly_is_fetched_by_the_plan_alone_and_then_kept(new_visitor, host):
    before, visitor = len(asked(host)), new_visitor()
    kept_offline(visitor.open("costs/").page)
    assert not any("plotly.min" in path for path in asked(host)[before:])
    page = visitor.open("plan/?solve=tosses&d=2&color=risk&axes=delta,tosses").page
    page.wait_for_selector("[data-progress=''] [data-chart=true]")
    assert visitor.readout("answer") == "3506"
    assert "not proven" in visitor.panel("suffice").locator("canvas").get_attribute("aria-label")
    assert page.evaluate(_KEPT)


def test_plotly_is_kept_when_the_plan_is_the_first_page(new_visitor):
    page = new_visitor().open("plan/").page
    page.wait_for_selector("[data-chart=true]")
    kept_offline(page)
    assert page.evaluate(_KEPT)
