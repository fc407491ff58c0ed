"""Markdown, with `$…$` mathematics, as HTML with MathML. Raw HTML stays text."""

import html
from functools import cache, lru_cache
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


class FormulaError(ValueError):
    def __init__(self, latex: str) -> None:
        super().__init__(f"the formula “{latex:.40}” cannot be read")
        self.latex = latex


@cache
def markdown(strict: bool = True) -> MarkdownIt:
    """A formula that cannot be read raises FormulaError, or if not `strict` stays as typed."""

    def mathml(latex: str, options: dict[str, Any]) -> str:
        try:
            display = "block" if options["display_mode"] else "inline"
            return _written(convert_to_element(latex, display=display))
        except Exception:  # the converter has a dozen errors of its own, and lets others through
            if strict:
                raise FormulaError(latex) from None
            return f"<code>{html.escape(latex)}</code>"

    parser = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
    # "$5 and $10" is money.
    return parser.use(dollarmath_plugin, allow_labels=False, allow_space=False, renderer=mathml)


@lru_cache(maxsize=256)
def rendered(source: str, inline: bool = False) -> str:
    parser = markdown(strict=False)
    return str(parser.renderInline(source) if inline else parser.render(source))


def _written(element: Element) -> str:
    """The converter's own writer lets markup through from inside `\\text`."""
    attributes = "".join(f' {n}="{html.escape(v)}"' for n, v in element.items() if n in _ATTRIBUTES)
    if element.tag == "mo" and "stretchy" not in element.attrib and "fence" not in element.attrib:
        attributes += ' stretchy="false"'  # as in TeX, only \left and \right grow
    inside = html.escape(html.unescape(element.text or "")) + "".join(map(_written, element))
    return f"<{element.tag}{attributes}>{inside}</{element.tag}>"
