"""Citations, as Pandoc, LaTeX and MyST write them: `[@key, p. 3]`, `@key`, `\\cite{key}`."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

KEY = r"\w(?:[\w:./+-]*\w)?"
CITED = re.compile(rf"(?<![\w\\])-?@({KEY})")
_IN_BRACKETS = re.compile(r"\[([^\[\]]{2,300})\](?![(\[{])")
_COMMAND = re.compile(
    r"\\(?:cite[pt]?|(?:text|paren|auto|foot)cite)"
    r"(?:\[(?P<before>[^\[\]]*)\](?=\[))?(?:\[(?P<where>[^\[\]]*)\])?\{(?P<keys>[^{}]+)\}"
    r"|\{cite(?::[pt]s?)?\}`(?P<role>[^`]+)`"
)


def keys_in(text: str) -> set[str]:
    commands = " ".join(map(_as_pandoc, _COMMAND.finditer(text)))
    return set(CITED.findall(f"{text} {commands}"))


def _as_pandoc(command: re.Match[str]) -> str:
    keys = "; ".join(f"@{key.strip()}" for key in (command["keys"] or command["role"]).split(","))
    words = f"{command['before'] or ''} {keys}, {command['where'] or ''}"
    return words.replace("~", " ").strip(", ")


def citations_plugin(parser: MarkdownIt) -> None:
    """A token's `content` is as Pandoc has it between the brackets, and its `markup` as typed."""
    parser.inline.ruler.after("reference", "citation", _citation)


def _citation(state: StateInline, silent: bool) -> bool:
    span = state.src, state.pos, state.posMax
    if found := _COMMAND.match(*span):
        content = _as_pandoc(found)
    elif (found := _IN_BRACKETS.match(*span)) and CITED.search(found[1]):
        content = found[1]
    elif found := CITED.match(*span):
        content = found[0]
    else:
        return False
    if not silent:
        token = state.push("citation", "", 0)
        token.content, token.markup = content, found[0]
    state.pos = found.end()
    return True
