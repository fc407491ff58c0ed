import csv
import io
from xml.etree import ElementTree

import pytest
from PIL import Image

from tests.engines.pixels import colored_share

SVG = "{http://www.w3.org/2000/svg}"


@pytest.mark.parametrize("d", [2, 3], ids=["flat", "solid"])
def test_exports_hold_what_is_on_screen(visitor, d):
    visitor.open(f"list-rounding?d={d}&runs=300")
    panels = [panel.get_dom_attribute("data-panel") for panel in visitor.all("[data-panel]")]
    pictures = [visitor.picture(panel) for panel in panels]
    on_screen = sum(colored_share(each) * each.width * each.height for each in pictures)

    name, content = visitor.export("SVG")
    drawing = ElementTree.fromstring(content)
    assert (name, drawing.tag) == ("list-rounding.svg", f"{SVG}svg")
    assert visitor.text(".rx-screen h1").split()[0] in " ".join(drawing.itertext())
    assert drawing.find(f".//{SVG}path") is not None

    name, content = visitor.export("PNG")
    picture = Image.open(io.BytesIO(content))
    assert (name, picture.format) == ("list-rounding.png", "PNG")
    # The SVG is laid out as on screen, which gives the PNG's scale.
    area = float(drawing.get("width")) * float(drawing.get("height"))
    scale = visitor.run("return devicePixelRatio")
    assert colored_share(picture) * area * scale**2 == pytest.approx(on_screen, rel=0.3)

    name, content = visitor.export("CSV")
    rows = list(csv.DictReader(content.decode("utf-8-sig").splitlines()))
    assert name == "list-rounding.csv"
    assert len(rows) == int(visitor.readout("distinct-outputs"))
    assert sum(int(row["runs"]) for row in rows) == 300
