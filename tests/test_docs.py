"""The docs, against the product."""

import functools
import re
from pathlib import Path

import pytest

import replicability_core as core

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def text(name):
    return (ROOT / name).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "code",
    re.findall(r"```python\n(.*?)```", text("docs/library.md"), re.DOTALL),
    ids=["coins", "learner"],
)
def test_the_examples_hold(code):
    assert "assert" in code
    exec(code, {})


def test_every_claim_names_a_function_and_a_test_that_exist():
    claims = re.findall(r"\| `([\w.]+)` \| `(test_\w+)` \|", text("docs/mathematics.md"))
    tests = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("tests/core/test_*.py"))
    assert len(claims) > 20
    for function, test in claims:
        assert functools.reduce(getattr, function.split("."), core)
        assert f"def {test}(" in tests


def test_the_reference_names_the_whole_public_surface():
    modules = [core, *(getattr(core, name) for name in core.__all__ if name.islower())]
    words = set(re.findall(r"\w+", text("docs/library.md")))
    assert {name for module in modules for name in module.__all__} <= words


def test_links_between_pages_lead_somewhere():
    links = [
        page.parent / target
        for page in PAGES
        for target in re.findall(r"\]\(([^):#]+)\)", page.read_text(encoding="utf-8"))
    ]
    assert links
    assert [link for link in links if not link.exists()] == []
