"""Finding the LaTeX in a Markdown text. The browser sets it (`web/typeset.js`).

Every pattern gives up at the next opening of its kind, so a text takes linear time.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

_AS_TYPED = r"""
    ^\ *+(?P<fence>`{3,}+|~{3,}+)[^`\n]*+$.*?(?:^\ *+(?P=fence)|\Z)
  | `{7,}+ | (?P<ticks>`++)(?:[^\n]*?(?<!`)(?P=ticks)(?!`))?
  | https?://(?:[^\s()<>|\\]|\\[()])*+
  | (?P<comment><!--(?:(?!<!--).)*?-->) | (?P<unclosed><!--)
"""
_FORMULAS = r"""
  | \$\$(?P<dollars>(?:[^$\\]|\\.|\$(?!\$))++)\$\$
  | \\\[(?P<brackets>(?:[^\\]|\\[^\[\]])*+)\\\]
  | \\\((?P<parentheses>(?:[^\\]|\\[^()])*+)\\\)
  | (?P<environment>\\begin\{(?P<name>(?:align|alignat|equation|gather|multline|eqnarray)\*?)\}
        (?:(?!\\begin\{(?P=name)\}).)*?\\end\{(?P=name)\})
  | \$(?!\s|\d[\d.,]*+(?:[-–]\$|[;:)]?\ [A-Za-z]{2,}+(?:[,.;:]|\ [A-Za-z(])))  # not a price
        (?P<inline>(?:\\text\{[^{}\n]*+\}|[^$\\\n]|\\.|\n(?!\n))++)(?<!\s)\$(?!\d)
  | (?P<bare>^\\(?:(?:renew|new|provide)command|def|DeclareMathOperator)\b
        (?:[^\n]|(?<=\{)\n|\n(?=[\ \t}]))*+)
"""
_FLAGS = re.VERBOSE | re.DOTALL | re.MULTILINE
_COMMENTS = re.compile(_AS_TYPED + r"| \\.", _FLAGS)
_PIECES = re.compile(_AS_TYPED + _FORMULAS + r"| \\.", _FLAGS)
_DISPLAYS, _INLINES = ("dollars", "brackets", "environment"), ("parentheses", "inline", "bare")
_DEFINITION = re.compile(
    r"\\(?:(?P<operator>DeclareMathOperator)|(?:re)?newcommand|providecommand|g?def)(?P<star>\*?)"
    r"\s*+(?:\{(?P<braced>\\[A-Za-z]++)\}|(?P<plain>\\[A-Za-z]++))"
    r"\s*+(?:\[(?P<count>\d)\](?:\[(?P<default>[^\[\]]*+)\])?)?"
    r"(?P<parameters>(?:\[#1\])?(?:#\d)*+)\s*+(?=\{)"
)
_BRACES = re.compile(r"\\.|[{}]", re.DOTALL)
_COMMAND = re.compile(r"\\[A-Za-z]+")


@dataclass(frozen=True)
class Formula:
    latex: str  # without its definitions
    display: bool
    row: int  # its first line in the text, from 0
    defines: Mapping[str, str]  # each macro's name, with its definition as a `\gdef`


def replaced(source: str, by: Callable[[Formula], str]) -> str:
    """Return the text with something else for each formula, and without its comments."""
    row = counted = 0

    def instead(found: re.Match[str]) -> str:
        nonlocal row, counted
        kind = next((kind for kind in _DISPLAYS + _INLINES if found[kind] is not None), None)
        if kind is None:
            return "" if found["comment"] else found[0]
        row, counted = row + source.count("\n", counted, found.start()), found.start()
        latex = found[kind]
        if "\n" in latex and source.startswith(">", source.rfind("\n", 0, found.start()) + 1):
            latex = re.sub(r"\n>[> ]*", "\n", latex)  # the marks of a quotation
        latex, defines = _without_definitions(latex)
        return by(Formula(latex, kind in _DISPLAYS, row, defines))

    return _PIECES.sub(instead, source)


def formulas(source: str) -> list[Formula]:
    found: list[Formula] = []
    replaced(source, lambda formula: found.append(formula) or "")  # type: ignore[func-returns-value]
    return found


def continued_rows(source: str) -> set[int]:
    """Return the lines that begin inside a formula, a comment or a block of code."""
    rows, row, counted = set[int](), 0, 0
    for found in _PIECES.finditer(source):
        row, counted = row + source.count("\n", counted, found.start()), found.start()
        rows.update(range(row + 1, row + 1 + found[0].count("\n")))
    return rows


def comments_blanked(source: str) -> str:
    """Put spaces for comments, so that all else keeps its line."""
    return _COMMENTS.sub(lambda m: re.sub(r"[^\n]", " ", m[0]) if m["comment"] else m[0], source)


def comments_emptied(source: str) -> str:
    """Drop each comment's words. Its marks stay, so that the paragraph around it stays whole."""
    return _COMMENTS.sub(lambda found: "<!---->" if found["comment"] else found[0], source)


def comments_closed(source: str) -> str:
    """Escape each comment that never ends, since it could end in the text that follows."""
    return _COMMENTS.sub(lambda found: "\\" * bool(found["unclosed"]) + found[0], source)


def macros_in(source: str) -> dict[str, str]:
    return {name: text for each in formulas(source) for name, text in each.defines.items()}


def needed(latex: str, macros: Mapping[str, str]) -> str:
    """Return the definitions of those macros that a text uses, or that they use in turn."""
    used: dict[str, str] = {}
    waiting = [latex] if macros else []
    while waiting:
        for name in _COMMAND.findall(waiting.pop()):
            if name in macros and name not in used:
                used[name] = macros[name]
                waiting.append(macros[name])
    return "".join(used.values())


def _without_definitions(latex: str) -> tuple[str, dict[str, str]]:
    """A definition always wins, even over a command that the typesetter has."""
    rest, defines, at = "", {}, 0
    while (head := _DEFINITION.search(latex, at)) and (end := next(_ends(latex, head.end()), 0)):
        name, body = head["braced"] or head["plain"], latex[head.end() : end]
        parameters = "".join(f"#{n + 1}" for n in range(int(head["count"] or 0)))
        body = rf"{{\operatorname{head['star']}{body}}}" if head["operator"] else body
        defines[name] = rf"\gdef{name}{parameters or head['parameters']}{body}"
        if head["default"] is not None:  # as LaTeX does it: a second macro takes the brackets
            second = f"{name}WithOption"
            defines[second] = rf"\gdef{second}[#1]{parameters[2:]}{body}"
            choice = rf"\@ifnextchar[{{{second}}}{{{second}[{head['default']}]}}"
            defines[name] = rf"\gdef{name}{{{choice}}}"
        rest, at = rest + latex[at : head.start()], end
    return (rest + latex[at:]).strip(), defines


def _ends(latex: str, start: int) -> Iterator[int]:
    """Yield where each group ends, from the one that opens at `start`."""
    depth = 0
    for found in _BRACES.finditer(latex, start):
        depth += {"{": 1, "}": -1}.get(found[0], 0)
        if not depth:
            yield found.end()
