"""Markdown, with `$…$` mathematics, as HTML with MathML. Raw HTML stays text."""

import html
from functools import cache
from typing import Any
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

# Those that only shape a formula. Others, such as href and style, could load or run something.
_ATTRIBUTES = frozenset(
    [
        "accent",
        "columnalign",
        "display",
        "displaystyle",
        "fence",
        "form",
        "linethickness",
        "lspace",
        "mathvariant",
        "maxsize",
        "minsize",
        "movablelimits",
        "rspace",
        "scriptlevel",
        "stretchy",
        "width",
    ]
)


@cache
def markdown() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
    return parser.use(dollarmath_plugin, allow_labels=False, renderer=_mathml)


def _mathml(latex: str, options: dict[str, Any]) -> str:
    return _written(
        convert_to_element(latex, display="block" if options["display_mode"] else "inline")
    )


def _written(element: Element) -> str:
    """The converter's own writer lets markup through from inside `\\text`."""
    attributes = "".join(f' {n}="{html.escape(v)}"' for n, v in element.items() if n in _ATTRIBUTES)
    if element.tag == "mo" and "stretchy" not in element.attrib and "fence" not in element.attrib:
        attributes += ' stretchy="false"'  # as in TeX, only \left and \right grow
    inside = html.escape(html.unescape(element.text or "")) + "".join(map(_written, element))
    return f"<{element.tag}{attributes}>{inside}</{element.tag}>"
