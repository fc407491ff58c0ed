"""KaTeX's script and style sheet are of two releases. The script's own sheet is the judge."""

import json
import re

import pytest

from checks.node import ROOT
from replicability_app.hosts.server import katex

REFERENCE = ROOT / "node_modules" / "katex"
_NO_PREFIX = re.compile(r"\.katex-(?!display|html|mathml)")  # as web/typeset.js also names them


def properties(sheet):
    """Return what each selector sets, apart from vendors' prefixes."""
    found = {}
    for selectors, body in re.findall(r"([^{}]+)\{([^{}]*)\}", sheet):
        names = {rule.partition(":")[0] for rule in body.split(";") if rule[:1].isalpha()}
        for selector in _NO_PREFIX.sub(".", selectors).split(","):
            found.setdefault(selector.strip(), set()).update(names)
    return found


@pytest.mark.skipif(not REFERENCE.exists(), reason="`run.py check` installs the package katex")
def test_every_class_that_the_script_emits_is_styled_as_its_own_release_styles_it():

    ours = {name.removeprefix(katex.FOLDER): text for name, text in katex.files().items()}
    version = json.loads((REFERENCE / "package.json").read_text("utf-8"))["version"]
    assert f"version:`{version}`".encode() in ours["katex.js"], "pin that version in package.json"
    have = properties(ours["katex.css"].decode())
    have[".katex"].add("line-height")  # which its shorthand for the font sets
    wanted = properties((REFERENCE / "dist" / "katex.min.css").read_text("utf-8"))
    assert len(wanted) > 200
    assert {name: need for name, need in wanted.items() if not need <= have.get(name, set())} == {}
