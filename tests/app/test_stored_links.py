"""Links that people hold. Add to the frozen file; never edit what is in it."""

import json
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from tests.app.scene_tools import readouts, scene_at

LINKS = json.loads((Path(__file__).parents[1] / "data" / "links_v1.json").read_text())


@pytest.mark.parametrize("link", LINKS, ids=lambda link: link.partition("?")[0])
def test_version_one_links_open_whole(link):
    stored = dict(parse_qsl(link.partition("?")[2]))
    assert stored.pop("v") == "1"
    assert stored.items() <= scene_at(link).texts().items()
    shown = readouts(link)
    assert {name: shown[name] for name in LINKS[link]} == pytest.approx(LINKS[link])
