"""The slides that a file does not write out: its title slide, and its references."""

import datetime
import re
from collections.abc import Mapping
from dataclasses import replace

from replicability_app.markup.document import Document
from replicability_app.markup.lines import numbered
from replicability_app.teaching.lectures.deck import Click
from replicability_app.teaching.lectures.format.keys import ids_for
from replicability_app.teaching.lectures.views.parts import Paragraph

_TODAY = re.compile(r"\\?today|now|last-modified|`r .*`")  # in LaTeX, Quarto and R Markdown
_REFERENCES = re.compile(r"(?i)references|bibliography|works cited|literature|sources")


def with_title_slide(
    clicks: list[Click], title: str, byline: Mapping[str, str], document: Document
) -> list[Click]:
    """A first slide of text that bears the lecture's title is its title slide. Otherwise one is
    added, if there is more to say than the title."""
    if _TODAY.fullmatch(byline.get("date", "")):
        today = datetime.date.today()
        byline = {**byline, "date": f"{today.day} {today:%B %Y}"}
    lines = (
        f'<p dir="auto" data-byline="{key}">{document.html(numbered(words, 1), inline=True)}</p>'
        for key, words in byline.items()
    )
    said = (Paragraph("byline", "", "", "".join(lines), 0),) if byline else ()
    first = clicks[0]
    if title and first.title == title and not (first.picture.scene or first.conceals):
        return [
            replace(each, is_title=True, paragraphs=said + each.paragraphs)
            if each.step == first.step
            else each
            for each in clicks
        ]
    added = Click(_free_id("title", clicks), 0, title, paragraphs=said, is_title=True)
    return [added, *clicks] if said else clicks


def with_references(clicks: list[Click], document: Document) -> list[Click]:
    """List what has been cited. An empty step with such a title as "References" takes it."""
    document.has_listed = True
    listed = tuple(_reference(number, key, document) for key, number in document.cited.items())
    if not listed:
        return clicks
    steps = [click.step for click in clicks]
    for index, click in enumerate(clicks):
        is_empty = not (click.paragraphs or click.question or click.picture.scene)
        if is_empty and _REFERENCES.fullmatch(click.title) and steps.count(click.step) == 1:
            return [*clicks[:index], replace(click, paragraphs=listed), *clicks[index + 1 :]]
    number = clicks[-1].number + 1
    return [*clicks, Click(_free_id("references", clicks), number, "References", paragraphs=listed)]


def _reference(number: int, key: str, document: Document) -> Paragraph:
    words = document.html(document.references[key], inline=True)
    html = f'<p dir="auto"><span>[{number}]</span> {words}</p>'
    return Paragraph("reference", "", f"reference-{number}", html, 0)


def _free_id(name: str, clicks: list[Click]) -> str:
    return next(ids_for([name], (click.step for click in clicks)))
