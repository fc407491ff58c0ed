"""The YAML between two lines of dashes, at the top of a file."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import yaml
from markdown_it import MarkdownIt
from mdit_py_plugins.front_matter import front_matter_plugin

from replicability_app.markup.dialects.scanning import scanned
from replicability_app.markup.lines import Problem, joined
from replicability_app.markup.macros import without_definitions

VERSION = 3
# Facts about a file, and settings for another program, that no slide would show.
_UNSEEN = re.compile(
    r"marp|hide|disabled|format|output|type|lang|tags|keywords|aliases|description"
    r"|jupyte\w+|kernelspec|language_info"
)
BYLINE = ("subtitle", "author", "institute", "date")  # what a title slide has under the title
_READ_AS_YAML = ("authors", "references", *BYLINE)  # in every version
_USED = ("title", "version", *_READ_AS_YAML)


@dataclass(frozen=True)
class FrontMatter:
    length: int = 0  # in lines
    fields: Mapping[str, Any] = field(default_factory=dict)
    title: str = ""
    version: int | None = None
    macros: str = ""
    problems: tuple[Problem, ...] = ()

    @property
    def byline(self) -> dict[str, str]:
        """Of an author, only the name is public, and not such things as an address."""
        fields = {"author": self.fields.get("authors"), **self.fields}
        said = {key: text_in(fields.get(key), "name", "given", "family") for key in BYLINE}
        return {key: words for key, words in said.items() if words}


def text_in(value: Any, *parts: str) -> str:
    """Return a value as one line. Of a mapping, only these `parts` are taken."""
    if isinstance(value, dict):
        return " ".join(filter(None, (text_in(value.get(part), *parts) for part in parts)))
    if isinstance(value, list):
        return ", ".join(filter(None, (text_in(each, *parts) for each in value)))
    return " ".join(value.split()) if isinstance(value, str) else ""


def mapping_in(text: str) -> dict[str, Any] | None:
    """Every value stays text, so a title such as "No" or "1.10" is read as it is written."""
    try:
        found = yaml.load(text, yaml.BaseLoader) or {}
    except (yaml.YAMLError, RecursionError):
        return None
    return found if isinstance(found, dict) else None


def front_matter(text: str) -> FrontMatter:
    skipped = text[: len(text) - len(text.lstrip())].count("\n")
    if not re.match(r"---\s*\n", text := text.lstrip()):
        return FrontMatter()
    ending = re.search(r"\n(---+|\.\.\.) *(\n|\Z)", text)
    tokens = _parser().parse(text[: ending.end()]) if ending else []
    if not (tokens and tokens[0].type == "front_matter" and tokens[0].map):
        return _no_front_matter(text, skipped)
    rows = scanned(tokens[0].content, skipped + 2).lines
    source = joined(row for row in rows if not row.text.lstrip().startswith("#"))
    if not re.match(r"\s*([\w-]+ *:|$)", source) or (
        not source.strip() and re.search(r"(?m)^##? ", tokens[0].content)
    ):
        return FrontMatter()  # a first slide, between two rules
    fields, problems = mapping_in(source), []
    # Versions 1 and 2 took the rest of a line as it stood, colons and all.
    keys = "|".join(["title", "version", *BYLINE])
    as_lines = dict(re.findall(rf"(?m)^({keys}): *(.*?)(?: +#(?: .*)?)? *$", source))
    as_lines = {key: re.sub(r"""^(["'])(.*)\1$""", r"\2", text) for key, text in as_lines.items()}
    if fields is None or as_lines.get("version") in ("1", "2"):
        fields = as_lines | {k: v for k, v in (fields or {}).items() if k in _READ_AS_YAML}
    number = str(fields.get("version", ""))
    version = int(number) if re.fullmatch(r"[1-9]\d?", number) else None
    for row in rows:
        key = found[1] if (found := row.match(r"([\w-]+) *:.*")) else "title"
        if key == "version" and (version or 0) > VERSION:
            words = f"this app reads versions 1 to {VERSION}, not {version}"
            problems.append(Problem(row.number, words, True))
        elif row.level == 2 and mapping_in(source) is None:
            words = "a step stands between the dashes of the front matter"
            problems.append(Problem(row.number, words, True))
        elif version not in (1, 2) and not (
            key in _USED or _UNSEEN.fullmatch(key) or "\\" in source
        ):
            problems.append(Problem(row.number, f"“{key:.40}” in the front matter is not used"))
    title = fields.get("title")
    return FrontMatter(
        skipped + tokens[0].map[1],
        fields,
        " ".join(title.split()) if isinstance(title, str) else "",
        version,
        "".join(without_definitions(source)[1].values()),
        tuple(problems),
    )


def _no_front_matter(text: str, skipped: int) -> FrontMatter:
    if not re.match(r"---\s*\n[a-z][\w-]*:", text):
        return FrontMatter()
    words = "these three dashes are never closed by another three"
    return FrontMatter(
        text.count("\n") + skipped + 1, problems=(Problem(skipped + 1, words, True),)
    )


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("zero").use(front_matter_plugin)
