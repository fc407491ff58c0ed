"""Every picture is as it was when someone last looked at it."""

import re
import subprocess
import sys

import numpy as np
import pytest

from benchmarks import harness
from tests.gallery import FOLDER, LINKS

NUMBER = re.compile(r"(?![^<>]*</text>)-?\d+(?:\.\d+)?")  # of a shape, and not of its words
pytestmark = pytest.mark.xdist_group("gallery")


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    """In a process of its own, whose caches hold nothing that NumPy's streams made."""
    folder = tmp_path_factory.mktemp("gallery")
    subprocess.run([sys.executable, "-m", "tests.gallery", folder], cwd=harness.ROOT, check=True)
    return folder


def alike(old, new):
    """The last digit of a coordinate may differ between machines."""
    places = [np.array(NUMBER.findall(svg), float) for svg in (old, new)]
    return NUMBER.sub("", old) == NUMBER.sub("", new) and np.allclose(*places, rtol=0, atol=0.11)


@pytest.mark.parametrize("name", LINKS)
def test_a_picture_is_unchanged(drawn, name):
    old, new, both = FOLDER / f"{name}.svg", drawn / f"{name}.svg", drawn / f"{name}.html"
    sides = (f'<img src="{path.as_uri()}" alt="" width="49%">' for path in (old, new))
    both.write_text(f"<h1>{name}: old, and new</h1>{''.join(sides)}", "utf-8")
    same = old.exists() and alike(old.read_text("utf-8"), new.read_text("utf-8"))
    assert same, f"See both at {both.as_uri()}. If the new one is right: python3 run.py gallery"


def test_a_moved_dot_or_another_number_is_a_change():
    svg = '<circle cx="{}"/><text x="1">{} labs</text>'.format
    assert alike(svg(5, 30), svg(5.1, 30))
    assert not alike(svg(5, 30), svg(6, 30))
    assert not alike(svg(5, 0.3), svg(5, 0.31))
