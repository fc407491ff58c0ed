import pytest

from tests.web.browser.deck import await_slide, deck


# A deck that fades keeps its next slide on the screen, unseen. There the docs ask for data-src.
@pytest.mark.parametrize(("transition", "source"), [("slide", "src"), ("fade", "data-src")])
def test_an_embed_starts_python_only_on_its_slide(new_visitor, site, tmp_path, transition, source):
    address = f"{site}/embed/list-rounding/?panels=overview&controls=d"
    frame = f'<iframe {source}="{address}" width="960" height="600"></iframe>'
    visitor = new_visitor()
    page = visitor.page
    with deck(tmp_path, ["First", frame], transition) as url:
        page.goto(url)
        await_slide(page, 0)
        if source == "src":
            page.frame_locator("iframe").locator("[data-stage]").wait_for(state="attached")
        page.wait_for_timeout(1500)
        assert page.workers == []
        with page.expect_worker():
            page.keyboard.press("ArrowRight")
