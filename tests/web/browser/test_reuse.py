"""One panel taken elsewhere: into a slide, into a paper, or by a link to the published site."""

import html
import io
import os
import re
import shutil
import subprocess
from urllib.parse import parse_qsl, urlsplit
from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

from benchmarks import harness
from tests.web.browser.deck import await_slide, deck
from tests.web.browser.visitor import CLIPBOARD, middle

SVG, SOURCE = "{http://www.w3.org/2000/svg}", "{http://purl.org/dc/elements/1.1/}source"


def copied(visitor, action, confirmation):
    expect(visitor.act(action).page.get_by_text(confirmation)).to_be_visible()
    return visitor.page.evaluate("navigator.clipboard.readText()")


def test_an_embed_fills_its_frame_and_leaves_the_deck_its_keys(new_visitor, tmp_path):
    visitor = (
        new_visitor(**CLIPBOARD).open("list-rounding?epsilon=0.2&also=overview").act("copy-embed")
    )
    page = visitor.page
    for box in visitor.dialog.locator("[type=checkbox]").all():
        box.set_checked(box.get_attribute("value") in ("overview", "epsilon"))
    code = copied(visitor, "copy-iframe", "Embed copied.")
    with deck(tmp_path, [code, "Second"]) as url:
        page.goto(url)
        inside = page.frame_locator("iframe")
        inside.locator("[data-stage][data-busy=false]").wait_for()
        assert page.evaluate("document.activeElement.tagName") == "BODY"
        expect(inside.locator("[data-panel]")).to_have_attribute("data-panel", "overview")
        expect(inside.locator("[data-entry]:visible")).to_have_value("0.2")
        frame, plot = (
            box.bounding_box() for box in (page.locator("iframe"), inside.locator("[data-plot]"))
        )
        assert plot["width"] > 0.9 * frame["width"] and plot["height"] > 0.75 * frame["height"]

        slider = inside.locator("input[type=range][name=epsilon]")
        page.mouse.move(*middle(slider, 0.4))
        page.mouse.down()
        page.mouse.move(*middle(slider, 0.8), steps=5)
        expect(inside.locator("[data-entry=epsilon]")).not_to_have_value("0.2")
        page.mouse.up()
        page.wait_for_function("document.activeElement.tagName === 'BODY'")
        page.mouse.move(*middle(inside.locator("[data-plot]")))
        page.mouse.wheel(0, 60)
        page.wait_for_function("scrollY > 0")
        page.keyboard.press("ArrowRight")
        await_slide(page, 1)


def words_of(svg):
    return [text.text for text in ElementTree.fromstring(svg).iter(f"{SVG}text")]


@pytest.mark.in_app
def test_a_figure_has_a_caption_and_its_link_and_no_headline(visitor):
    visitor.open("list-rounding?d=2&epsilon=0.2&delta=0.1&seed=7&also=overview").act("figure")
    visitor.dialog.locator("[value=overview]").check()
    (name, svg), (_, png) = visitor.download("svg", stay=True), visitor.download("png")
    words = words_of(svg)
    assert name == "list-rounding-overview.svg"
    assert re.fullmatch(r"d = 2\W+ε = 0.2\W+δ = 0.1\W+seed\W+7", words[-1])
    headlines = visitor.page.locator(
        "[data-region=screen] :is(h1, figcaption, [data-region=verdict])"
    )
    assert not set(headlines.all_inner_texts()) & set(words)
    assert not re.search("drag|click|press", " ".join(words), re.IGNORECASE)
    link = ElementTree.fromstring(svg).findtext(f"{SVG}metadata/{SOURCE}")
    assert link.startswith(f"{visitor.url}/list-rounding?")
    assert dict(parse_qsl(urlsplit(link).query)) == visitor.settings
    assert Image.open(io.BytesIO(png)).text == {"Source": link}


@pytest.mark.parametrize(
    "path", ["list-rounding", "partition?d=3", "thresholds", "queries", "costs"]
)
def test_every_symbol_of_a_figure_survives_in_a_pdf(visitor, path):
    if not (shutil.which("rsvg-convert") and shutil.which("pdftotext")):
        reason = "librsvg2-bin or poppler-utils is not installed"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    dialog = visitor.open(f"embed/{path}").act("figure").dialog
    for choice in dialog.locator("input:not([value=''])").all():
        choice.check()
        svg = visitor.download("svg", stay=True)[1]
        assert not re.search("drag|click", " ".join(words_of(svg)), re.IGNORECASE)
        pdf = subprocess.check_output(["rsvg-convert", "--format=pdf"], input=svg)
        text = subprocess.check_output(["pdftotext", "-", "-"], input=pdf).decode()
        assert set("".join("".join(words_of(svg)).split())) <= set(text)


def test_the_tools_fit_their_column_in_a_wide_font(visitor):
    visitor.open("embed/list-rounding").page.add_style_tag(content="button { letter-spacing: 2px }")
    column, last = (visitor.page.locator("[data-region=side]"), visitor.button("present"))
    assert middle(last, 1)[0] <= middle(column, 1)[0] + 0.5


def test_with_a_public_url_what_is_shared_points_at_the_site(new_visitor):
    site = f"http://127.0.0.1:{harness.unused_port()}/course"
    with harness.server([*harness.APP[:-1], "--public-url", site, "--port"]) as server:
        visitor = new_visitor(server.url, **CLIPBOARD).open("partition?d=3")
        link = copied(visitor, "copy-link", "Link copied.")
        assert link.startswith(f"{site}/partition/?") and "d=3" in link
        with visitor.page.expect_request(re.compile("/qr")) as asked:
            visitor.act("qr")
        assert link in [
            asked.value.post_data,
            *dict(parse_qsl(urlsplit(asked.value.url).query)).values(),
        ]
        expect(visitor.dialog).to_contain_text(site)
        visitor.close_dialog().act("copy-embed")
        assert f'src="{site}/embed/partition/?' in copied(visitor, "copy-iframe", "Embed copied.")
        assert not any(request.startswith(site) for request in visitor.requests)


def default_embed(visitor, route):
    code = visitor.open(route).act("copy-embed").dialog.locator("textarea").input_value()
    return html.unescape(re.search(r'src="[^"]*/(embed/[^"]*)"', code)[1])


def test_a_default_embed_follows_its_scene(visitor):
    visitor.open(default_embed(visitor, "plan")).press("n")
    expect(visitor.slider("epsilon")).to_be_visible()
    expect(visitor.open(default_embed(visitor, "sperner")).button("undo")).to_be_visible()


def test_in_a_narrow_frame_an_embed_shows_one_whole_picture_at_a_time(visitor):
    path = default_embed(visitor, "plan")
    visitor.page.set_viewport_size({"width": 390, "height": 664})
    assert visitor.open(path).panel("suffice").bounding_box()["width"] > 350
