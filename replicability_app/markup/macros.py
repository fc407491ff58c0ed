"""LaTeX's macros: their definitions, and which of them a text needs."""

import re
from collections.abc import Mapping

DEFINITION = re.compile(
    r"\\(?:(?P<operator>DeclareMathOperator)|(?:re)?newcommand|providecommand|g?def)(?P<star>\*?)"
    r"\s*+(?:\{(?P<braced>\\[A-Za-z]++)\}|(?P<plain>\\[A-Za-z]++))"
    r"\s*+(?:\[(?P<count>\d)\](?:\[(?P<default>[^\[\]]*+)\])?)?"
    r"(?P<parameters>(?:\[#1\])?(?:#\d)*+)\s*+(?=\{)"
)
_BRACES = re.compile(r"\\.|[{}]", re.DOTALL)
_COMMAND = re.compile(r"\\[A-Za-z]+")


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


def without_definitions(latex: str) -> tuple[str, dict[str, str]]:
    """Return the rest, and each macro's definition as a `\\gdef`, which wins even over a command
    that the typesetter has."""
    rest, defines, at = "", {}, 0
    while (head := DEFINITION.search(latex, at)) and (end := group_end(latex, head.end())):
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


def group_end(latex: str, start: int) -> int:
    """Return where the braces that open at `start` end, or 0 if they never do."""
    depth = 0
    for found in _BRACES.finditer(latex, start):
        depth += {"{": 1, "}": -1}.get(found[0], 0)
        if not depth:
            return found.end()
    return 0
