import csv
import io
from xml.etree import ElementTree

import pytest
from PIL import Image

from tests.web.engines.pixels import colored_share

SVG = "{http://www.w3.org/2000/svg}"


@pytest.mark.parametrize("d", [2, 3], ids=["flat", "solid"])
def test_exports_hold_what_is_on_screen(visitor, d):
    visitor.open(f"list-rounding?d={d}&runs=300")
    name, svg = visitor.export("svg")
    drawing = ElementTree.fromstring(svg)
    assert (name, drawing.tag) == ("list-rounding.svg", f"{SVG}svg")
    assert visitor.text("[data-region=screen] h1").split()[0] in " ".join(drawing.itertext())
    assert drawing.find(f".//{SVG}path") is not None

    name, content = visitor.export("png")
    picture = Image.open(io.BytesIO(content))
    assert (name, picture.format) == ("list-rounding.png", "PNG")
    assert picture.size == (2 * int(drawing.get("width")), 2 * int(drawing.get("height")))
    drawn = visitor.raster(svg)
    assert colored_share(picture) == pytest.approx(colored_share(drawn), rel=0.2)
    assert colored_share(picture) > 0.01

    name, content = visitor.export("csv")
    rows = list(csv.DictReader(content.decode("utf-8-sig").splitlines()))
    assert name == "list-rounding.csv"
    assert len(rows) == int(visitor.readout("distinct-outputs"))
    assert sum(int(row["runs"]) for row in rows) == 300
