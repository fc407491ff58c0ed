import io
from xml.etree import ElementTree

import pytest
from PIL import Image

from tests.web.browser.visitor import PHONE
from tests.web.engines.pixels import colored_share

SVG = "{http://www.w3.org/2000/svg}"


def words_in(svg):
    return " ".join(" ".join(ElementTree.fromstring(svg).itertext()).split())


@pytest.mark.parametrize("d", [2, 3, 10])
def test_exports_hold_what_is_on_screen(visitor, d):
    page = visitor.open(f"embed/list-rounding?d={d}").page
    _, svg = visitor.download("svg")
    parts = page.locator(
        "figcaption, [data-region=verdict], [data-region=board] [data-readout] > *"
    ).all_inner_texts()
    parts = [" ".join(part.partition(": drag")[0].split()) for part in parts]
    assert [part for part in parts if part not in words_in(svg)] == []
    assert "drag" not in words_in(svg)
    table = visitor.download("csv")[1].decode("utf-8-sig").splitlines()
    assert len(table) == 1 + visitor.number("distinct-outputs")
    screen = Image.open(io.BytesIO(page.locator("[data-region=board]").screenshot()))
    saved = Image.open(io.BytesIO(visitor.download("png")[1]))
    assert 0.3 < colored_share(saved) / colored_share(screen) < 1.4  # the file has more words


@pytest.mark.parametrize("route", ["partition", "sperner", "thresholds"])
def test_a_3d_view_is_vector_and_seen_from_the_camera(visitor, route):
    _, svg = visitor.open(f"embed/{route}?d=3").download("svg")
    drawing = ElementTree.fromstring(svg)
    assert drawing.find(f".//{SVG}image") is None
    assert len(drawing.findall(f".//{SVG}path")) > 10
    visitor.page.locator("[data-gesture=turn] [data-plot]").first.press("ArrowLeft")
    assert visitor.download("svg")[1] != svg


@pytest.mark.parametrize("path", ["costs?show=table", "thresholds?d=3", "one-coin"])
def test_a_phone_exports_the_same_figure_as_a_laptop(new_visitor, path):
    phone = new_visitor(**PHONE, device_scale_factor=3).open(path)
    assert phone.download("svg") == new_visitor().open(path).download("svg")


def test_a_phone_exports_a_table_whole(new_visitor):
    phone = new_visitor(**PHONE).open("costs?show=table")
    cells = phone.page.locator("[data-region=table] :is(th, td)").all_text_contents()
    _, svg = phone.download("svg")
    assert len(cells) > 12
    assert " ".join(" ".join(cells).split()) in words_in(svg)


def test_any_name_exports_as_valid_xml(visitor):
    counts = "coin,heads,tosses\n<a\uffff&b>,1500,5000\nz,2750,5000\n"
    visitor.open("embed/your-data").upload(**{"lab\uffff": counts})
    words = words_in(visitor.download("svg")[1])
    assert "lab\ufffd.csv" in words and "<a\ufffd&b>" in words


def test_files_are_named_for_the_scene_and_the_step(visitor):
    for path, stem in {"costs": "costs", "lecture?step=2": "lecture-step-2-one-coin"}.items():
        visitor.open(f"embed/{path}")
        for kind in ("png", "svg", "csv"):
            assert visitor.download(kind)[0] == f"{stem}.{kind}"


def test_the_share_menu_works_in_a_shadow_root(visitor):
    page = visitor.open("embed/one-coin").page
    page.evaluate(
        """() => {
            const stage = document.querySelector("[data-stage]");
            const host = stage.parentElement.appendChild(document.createElement("div"));
            const sheets = document.querySelectorAll("style, link[rel=stylesheet]");
            const copies = [...sheets].map((sheet) => sheet.cloneNode(true));
            host.attachShadow({ mode: "open" }).append(...copies, stage);
        }"""
    )
    assert visitor.download("csv")[1]
