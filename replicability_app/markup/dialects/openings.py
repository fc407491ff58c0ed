"""What kind of block a line opens, with which label and title, in any of the tools' spellings."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from replicability_app.markup.dialects.front_matter import mapping_in
from replicability_app.markup.dialects.names import kind_named, section_named
from replicability_app.markup.lines import Line, joined, label_in

PRIVATE = ("notes", "hidden", "")  # the last is the kind of a block that is not known
_OPENING = re.compile(
    r"""[^:`~<\\]*  # the marks of a list or a quotation
        (?: <(?P<tag>[\w-]+)[^<>]*>  # <details open>
          | (?:[:`~]{3,}\s*|\\begin)  # ::: tip {#label} Title, ```{tip} Title, \begin{tip}[Title]
            (?:\{(?P<directive>[\w:-]+)\}|(?P<name>[\w-]+))?
            \s*(?:\{(?P<attributes>[^{}]*)\})?(?P<title>.*))""",
    re.VERBOSE,
)
_LATEX_LABEL = re.compile(r"\s*\\label\{([^{}]*)\}")


class Block(NamedTuple):
    kind: str  # one of `names.KINDS`, or empty
    label: str = ""
    title: str = ""

    def __str__(self) -> str:
        """Return the plain line that opens it."""
        label = f"#{self.label}" if self.label else ""
        return f"::: {self.kind} {{{label}}} {self.title}".rstrip()


def block_of(line: Line) -> Block:
    """Read a plain line that opens a block."""
    _, kind, attributes, title = f"{line.text} ".split(" ", 3)
    return Block(kind, label_in(attributes.strip("{}")), title.strip())


def callout(title: str, folded: bool) -> Block:
    """Its title, or its being folded away, may say that it is an answer or the notes."""
    section = section_named(title) if title != "Note" else ""
    kind = section if section in ("answer", "notes") else "answer" if folded else "callout"
    return Block(kind, "", title)


def described(line: Line, inner: list[Line]) -> tuple[Block, list[Line]]:
    """Return a block, and its lines without those that describe it."""
    if not (found := _OPENING.fullmatch(line.text.rstrip(" :"))):
        return Block(""), inner
    attributes, title = found["attributes"] or "", (found["title"] or "").strip()
    stated = re.findall(r"""([\w-]+)=("[^"]*"|'[^']*'|\S+)""", attributes)
    options = {key: text.strip("\"'") for key, text in stated}
    if found["directive"]:
        options, inner = _directive_options(inner)
    if label := _LATEX_LABEL.search(title):
        title, options["label"] = _LATEX_LABEL.sub("", title), label[1]
    classes = re.findall(r"(?<!\S)\.([\w-]+)", attributes)
    names = [name for name in (*found.group("tag", "directive", "name"), *classes) if name]
    label_name = label_in(attributes) or options.get("label", "")
    kind = _kind(names, label_name, options)
    if "note" in (found["name"], *classes):  # it may be a slip for "notes"
        kind = "notes" if kind == "notes" else ""
    if found["directive"] == "solution":  # its argument is the label of its exercise
        title = ""
    title = title.strip("[]") or options.get("title", "") or options.get("name", "")
    if not title and kind not in (*PRIVATE, "layout", "pause", "incremental", "math"):
        title, inner = _title_within(inner)
    block = Block(kind, re.sub(r"[^\w:.-]", "-", label_name), title)
    if kind == "callout":
        usual = re.sub(r"^(callout-?|prf:|aside|footer)", "", names[0]).capitalize()
        folded = options.get("collapse") == "true" or re.search(
            "dropdown|toggle", options.get("class", "")
        )
        block = callout(title or usual, bool(folded))._replace(label=block.label)
    return block, inner


def _kind(names: list[str], label: str, options: Mapping[str, str]) -> str:
    """A private name outweighs any other. With no name, Quarto goes by the label: `#thm-one`."""
    kinds = [kind_named(name) for name in (*names, *options.get("class", "").split())]
    if private := next((kind for kind in kinds if kind in ("notes", "hidden")), ""):
        return private
    if "hidden" in options:
        return "hidden"
    if any(key.startswith(("when-", "unless-")) for key in options):  # for another edition
        return ""
    if not names:
        return kind_named(label.partition("-")[0]) or "layout"
    return next(filter(None, kinds[: len(names)]), "")


def _directive_options(inner: list[Line]) -> tuple[dict[str, str], list[Line]]:
    """They stand first: `:key: value` lines or YAML in MyST, and a `\\label` in LaTeX."""
    options, rest = {}, inner
    if rest and rest[0].match("---"):
        yaml = list(takewhile(lambda line: not line.match("---"), rest[1:]))
        options = {key: str(value) for key, value in (mapping_in(joined(yaml)) or {}).items()}
        rest = rest[len(yaml) + 2 :]
    while rest and (option := rest[0].match(r"\s*:([\w-]+):\s*(.*)")):
        options[option[1]], rest = option[2], rest[1:]
    if rest and (label := _LATEX_LABEL.match(rest[0].text)):
        options["label"] = label[1]
        rest = [replace(rest[0], text=rest[0].text[label.end() :].lstrip()), *rest[1:]]
    if "name" in options:
        options.setdefault("label", options.pop("name"))
    return options, rest


def _title_within(inner: list[Line]) -> tuple[str, list[Line]]:
    """A first heading is the title in Quarto, and a `<summary>` in HTML."""
    rest = inner[len(list(takewhile(lambda line: line.blank, inner))) :]
    if rest and (summary := re.match(r"\s*<summary\b[^<>]*>(.*?)</summary>", rest[0].text)):
        return summary[1], [replace(rest[0], text=rest[0].text[summary.end() :]), *rest[1:]]
    return (rest[0].heading.words, rest[1:]) if rest and rest[0].heading else ("", inner)
