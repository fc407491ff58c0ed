"""The docs, against the product."""

import functools
import re
import subprocess
import sys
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
    ids=["coins", "audit", "widget", "learner"],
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
        for target in re.findall(r"\]\(([^):#]+)\)(?!`)", page.read_text(encoding="utf-8"))
    ]
    assert links
    assert [link for link in links if not link.exists()] == []


def test_the_page_in_the_architecture_is_served_with_nothing_else_to_register(tmp_path):
    (code,) = re.findall(r"```python\n(.*?)```", text("docs/architecture.md"), re.DOTALL)
    assert len(code.splitlines()) <= 30
    (folder := tmp_path / "one_toss").mkdir()
    (folder / "__init__.py").touch()
    (folder / "scene.py").write_text(code, "utf-8")
    (folder / "page.md").write_text("# Tosses\n\n## Try this\n- [Ten](?d=10)\n", "utf-8")
    script = f"""
from replicability_app import scenes
scenes.__path__.append({str(tmp_path)!r})
from replicability_app.engine.request import Request
from replicability_app.engine.response import respond
from replicability_app.hosts.catalog import all_pages, info_of, menu
frame = respond(all_pages()["one-toss"], Request(info_of("one-toss").presets[0].settings, []))
print(menu()["Plan"]["one-toss"], frame.readouts[0].text, frame.notices)"""
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
    assert printed == "Tosses by coins 119,830 []\n"


def test_the_tested_versions_lie_within_the_packages_bounds():
    from packaging.requirements import Requirement

    def listed(name):
        return [Requirement(line) for line in text(name).splitlines() if line[0] != "#"]

    for wanted in listed("requirements.txt") + listed("requirements-dev.txt"):
        pins = [pin.specifier for pin in listed("constraints.txt") if pin.name == wanted.name]
        assert pins and all(str(pin).removeprefix("==") in wanted.specifier for pin in pins), wanted
