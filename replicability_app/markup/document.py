"""The texts of one file as HTML. They share their macros, their footnotes and their numbering."""

import html
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from replicability_app.markup.citations import CITED
from replicability_app.markup.extensions import LATEX_REFERENCE, extensions_plugin
from replicability_app.markup.formulas import BAR
from replicability_app.markup.html import formula_html, new_parser
from replicability_app.markup.lines import Lines, Problem, joined
from replicability_app.markup.macros import without_definitions

IMAGE_NAME = re.compile(r"(?:\./)?((?:\w[\w .-]*/)*\w[\w .-]*\.(?i:png|jpe?g|gif|webp|svg))")
_LABEL = re.compile(r"\\label\{([^{}]+)\}")
_NUMBERED_ROWS = re.compile(r"(\\(?:begin|end)\{(?:align|alignat|gather|eqnarray|equation))\*?\}")
_RESULT = re.compile(r"\b[A-Z][a-z]+\s(?:\d+|[A-Z])(?:\.\d+)*[a-z]?\b")  # as "Lemma 3.7"
_RENDERED_BY_METHOD = (  # of `Document`, which has one with the name of each of these tokens
    *("formula", "reference", "myst_role", "unsupported", "link_open", "image"),
    *("citation", "footnote_ref", "footnote_block_open"),
)


class Target(NamedTuple):
    anchor: str
    words: str  # that a reference shows, as HTML


@dataclass
class Document:
    """A reference may point ahead. So render all texts once, and then again with the `targets`
    that the first time has `found`."""

    definitions: Mapping[str, Lines]  # of footnotes and links, by how a text names them: "[^1]"
    foreign_markup_is_text: bool
    terms: Collection[str] = ()  # of the glossary, which `[word](#term)` opens
    targets: Mapping[str, Target] = field(default_factory=dict)
    found: dict[str, Target] = field(default_factory=dict)
    macros: dict[str, str] = field(default_factory=dict)
    references: Mapping[str, Lines] = field(default_factory=dict)  # by key
    cited: dict[str, int] = field(default_factory=dict)  # the number that each key has got
    has_listed: bool = False  # its references, so that no more can get a number
    formulas: list[tuple[int, str, bool]] = field(default_factory=list)  # line, LaTeX, display
    images: list[tuple[int, str]] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    _equations: int = 0
    _footnotes: int = 0
    _lines: Lines = ()

    def html(self, lines: Lines, *, inline: bool = False) -> str:
        source = joined(lines)
        for name, definition in self.definitions.items() if "[" in source and not inline else ():
            lines += definition if name in source.lower() else ()
        self._lines, parser = lines, _parser(self.foreign_markup_is_text)
        tokens = _tokens(parser, joined(lines), inline)
        markup = parser.renderer.render(
            tokens, parser.options, {"document": self, "inline": inline}
        )
        self._footnotes += sum(token.type == "footnote_open" for token in tokens)
        return re.sub(r'<p dir="auto">\s*</p>\n', "", markup.replace(BAR, "|")).strip()

    def _line_of(self, token: Token) -> int:
        return self._lines[min(token.meta.get("row", 0), len(self._lines) - 1)].number

    def _report(self, token: Token, words: str) -> str:
        self.problems.append(Problem(self._line_of(token), words))
        return ""

    def _target(self, token: Token, label: str) -> Target | None:
        if not (target := self.targets.get(label.lower())):
            self._report(token, f"nothing has the label “{label:.40}”")
        return target

    def formula(self, token: Token) -> str:
        latex, defined = without_definitions(token.content.replace(BAR, "|"))
        self.macros |= defined
        if alone := LATEX_REFERENCE.fullmatch(latex):
            return self.reference(token.copy(content=alone[1]))

        def number(found: re.Match[str]) -> str:
            target = self._target(token, found[1])
            return rf"\text{{{html.unescape(target.words)}}}" if target else found[0]

        anchors = ""
        if token.info == "display":
            latex, anchors = self._tagged(latex)
        if not (latex := LATEX_REFERENCE.sub(number, latex)):
            return ""
        self.formulas.append((self._line_of(token), latex, token.info == "display"))
        return anchors + formula_html(latex, token.info)

    def _tagged(self, latex: str) -> tuple[str, str]:
        """Number what is labelled, and nothing else. Return the LaTeX, and its anchors."""
        latex, anchors = _NUMBERED_ROWS.sub(r"\1*}", latex), []
        by_rows = re.match(r"\\begin\{(align|alignat|gather|eqnarray)\*", latex)
        rows = _rows(latex) if by_rows else [latex]
        for index, row in enumerate(rows):
            if labels := _LABEL.findall(row):
                own = re.search(r"\\tag\*?\{([^{}]*)\}", row)
                self._equations += not own
                tag = own[1] if own else str(self._equations)
                anchors.append(re.sub(r"\W", "-", f"equation-{tag}"))
                target = Target(anchors[-1], html.escape(f"({tag})"))
                self.found |= dict.fromkeys([*map(str.lower, labels), target.anchor], target)
                bare = _LABEL.sub("", row)
                # An environment's own end must stay last.
                words, end = re.split(r"(?=(?:\\end\{\w+\*\}\s*)?\Z)", bare, maxsplit=1)
                rows[index] = bare if own else rf"{words.rstrip()} \tag{{{tag}}}{end}"
        return "".join(rows), "".join(f'<span data-anchor="{each}"></span>' for each in anchors)

    def reference(self, token: Token) -> str:
        target = self._target(token, token.content)
        return _link(target.anchor, target.words) if target else f"({html.escape(token.content)})"

    def citation(self, token: Token) -> str:
        """References are numbered as they are first cited."""
        unknown = [key for key in CITED.findall(token.content) if key not in self.references]
        bare = token.markup == token.content  # "@name" may be a person
        if token.meta.get("linked") or (unknown and (bare or self.foreign_markup_is_text)):
            return html.escape(token.markup, quote=False)
        for key in unknown:
            self._report(token, f"nothing is cited as “{key:.40}”; add a line “[@{key:.40}]: …”")

        def number(found: re.Match[str]) -> str:
            if found[1] in unknown:
                return found[1]
            if self.has_listed and found[1] not in self.cited:  # as in the notes
                return html.escape(joined(self.references[found[1]]))
            number = self.cited.setdefault(found[1], len(self.cited) + 1)
            return _link(f"reference-{number}", str(number))

        words = CITED.sub(number, html.escape(token.content, quote=False))
        return f"[{words.replace('</a>; <a', '</a>, <a')}]"

    def myst_role(self, token: Token) -> str:
        if token.meta["name"] in ("eq", "ref", "numref", "prf:ref"):
            return self.reference(token.copy(content=token.content.split("<")[-1].rstrip(">")))
        self._report(token, f"the role “{token.meta['name']:.40}” is not supported")
        return html.escape(token.content)

    def unsupported(self, token: Token) -> str:
        closing = token.content.startswith(("</", r"\end"))
        return "" if closing else self._report(token, f"“{token.content:.40}” is not supported")

    def link_open(self, token: Token) -> str:
        address = str(token.attrs["href"])
        label = address.removeprefix("#")
        if label != address and label not in self.terms:
            target = self._target(token, _parser(False).normalizeLinkText(label))
            return _link(target.anchor, "").removesuffix("</a>") if target else "<a>"
        return f'<a href="{html.escape(address)}">'

    def text(self, token: Token, inline: bool = False) -> str:
        """The name of a numbered statement leads to it."""

        def linked(found: re.Match[str]) -> str:
            target = self.targets.get(re.sub(r"\W", "-", found[0].lower()))
            return _link(target.anchor, found[0]) if target else found[0]

        words = html.escape(token.content, quote=False)
        return words if inline or token.meta.get("linked") else _RESULT.sub(linked, words)

    def image(self, token: Token) -> str:
        """Only a file beside the lecture's own can be shown. Of any other, its words are."""
        source = _parser(False).normalizeLinkText(str(token.attrs["src"]))
        name, words = IMAGE_NAME.fullmatch(source), html.escape(token.content)
        self.images.append((self._line_of(token), name[1] if name else source))
        return f'<img data-file="{html.escape(name[1])}" alt="{words}">' if name else words

    def footnote_ref(self, token: Token) -> str:
        if (label := token.meta.get("label")) and f"[^{label}]".lower() not in self.definitions:
            return self._report(token, f"the footnote “{label:.40}” has no text")
        return f"<sup>{self._footnotes + token.meta['id'] + 1}</sup>"

    def footnote_block_open(self, token: Token) -> str:
        return f'<ol class="rx-footnotes" start="{self._footnotes + 1}">'


def _rows(environment: str) -> list[str]:
    """Cut before each `\\\\` and the `\\end`, but not within a matrix or the like."""
    cuts, depth = [0], 0
    for mark in re.finditer(r"\\(?:\\|begin\b|end\b)|\\?[{}]", environment):
        if depth == 1 and mark[0] in ("\\\\", r"\end"):
            cuts.append(mark.start())
        depth += {r"\begin": 1, "{": 1, r"\end": -1, "}": -1}.get(mark[0], 0)
    return [environment[start:end] for start, end in pairwise([*cuts, len(environment)])]


def _link(anchor: str, words: str) -> str:
    return f'<a href="#{html.escape(anchor)}" data-reference>{words}</a>'


@lru_cache(maxsize=2048)
def _tokens(parser: MarkdownIt, source: str, inline: bool) -> list[Token]:
    """Kept, since a key in the editor changes one text among hundreds."""
    return parser.parseInline(source) if inline else parser.parse(source)


@cache
def _parser(foreign_markup_is_text: bool) -> MarkdownIt:
    parser = new_parser().use(extensions_plugin, foreign_markup_is_text)

    def render(name: str, write: Callable[[dict[str, Any], Token], str]) -> None:
        def rule(_: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
            return write(env, tokens[index])

        parser.add_render_rule(name, rule)

    for name in _RENDERED_BY_METHOD:
        render(name, lambda env, token: getattr(env["document"], token.type)(token))
    render("text", lambda env, token: env["document"].text(token, env["inline"]))
    render("footnote_open", lambda *_: "<li>")
    render("footnote_anchor", lambda *_: "")
    render("footnote_block_close", lambda *_: "</ol>")
    return parser
