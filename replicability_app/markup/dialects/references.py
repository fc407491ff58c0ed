"""A file's references: lines `[@key]: words`, or Pandoc's `references` in its front matter."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from replicability_app.markup.citations import KEY
from replicability_app.markup.dialects.front_matter import text_in
from replicability_app.markup.lines import Line, Lines, Problem

_REFERENCE = re.compile(rf" {{0,3}}\[@({KEY})\]: +(.*)")


def without_references(
    lines: Sequence[Line], found: dict[str, Lines], problems: list[Problem]
) -> list[Line]:
    """Move them into `found`, by key. One goes on to the end of its paragraph."""
    rest, key = list[Line](), ""
    for line in lines:
        if reference := line.match(_REFERENCE):
            key = reference[1]
            if key in found:
                problems.append(Problem(line.number, f"“[@{key:.40}]” is defined a second time"))
            found[key] = (Line(line.number, reference[2]),)
        elif key and line.match(r"(?!set:|light:)(\s+\S|[\w*(<]).*"):
            found[key] += (Line(line.number, line.text.strip()),)
        else:
            rest.append(line)
            key = ""
    return rest


def listed_references(listed: Any) -> dict[str, Lines]:
    """Read a list of entries in the Citation Style Language, or of keys with their words."""
    if isinstance(listed, list):
        entries = [entry for entry in listed if isinstance(entry, dict)]
        listed = {text_in(each.get("id")): " ".join(_sentences(each)) for each in entries}
    pairs = listed.items() if isinstance(listed, dict) else ()
    return {key: (Line(1, text_in(words)),) for key, words in pairs if text_in(words)}


def _sentences(entry: dict[str, Any]) -> Iterator[str]:
    def said(*fields: str) -> list[str]:
        return [words for name in fields if (words := text_in(entry.get(name)))]

    issued = entry.get("issued") or entry.get("year")
    year = re.findall(r"\d{4}", text_in(issued, "year", "date-parts", "literal"))[:1]
    for parts in (
        [text_in(entry.get("author"), "given", "non-dropping-particle", "family", "literal")],
        [f"*{title}*" for title in said("title")],
        said("container-title", "volume", "page", "publisher", "number") + year,
    ):
        if words := ", ".join(filter(None, parts)):
            yield words.removesuffix(".") + "."
    addresses = said("URL") or [f"https://doi.org/{doi}" for doi in said("DOI")]
    yield from (f"<{address}>" for address in addresses)
