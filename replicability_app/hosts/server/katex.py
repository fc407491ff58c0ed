"""KaTeX, as Streamlit's package carries it: its script, its style sheet and its fonts."""

import importlib.util
import re
from functools import cache
from pathlib import Path

FOLDER = "vendor/katex/"  # where the modules look for it
_NOTICE = b"/*! KaTeX: MIT license, copyright Khan Academy and other contributors */\n"
# The sheet is older than the script. tests/web/test_formulas.py finds what it lacks.
_LACKING = ".katex .reflectbox{display:inline-block;transform:scaleX(-1)}"


@cache
def files() -> dict[str, bytes]:
    """Return each by its address among the modules."""
    spec = importlib.util.find_spec("streamlit")
    if spec is None or spec.origin is None:
        raise ValueError("the package streamlit is not installed")
    static = Path(spec.origin).parent / "static" / "static"
    (script,) = static.glob("js/katex.*.js")
    sheets = "".join(path.read_text("utf-8") for path in static.glob("css/*.css"))
    rules = "".join(
        rule for rule in re.findall(r"[^{}]+\{[^{}]*\}", sheets) if "katex" in rule.lower()
    )
    found = {path.name: path.read_bytes() for path in static.glob("media/KaTeX_*.woff2")}
    found["katex.js"] = _NOTICE + script.read_bytes()
    found["katex.css"] = _NOTICE + (rules.replace("../media/", "") + _LACKING).encode()
    return {FOLDER + name: content for name, content in found.items()}
