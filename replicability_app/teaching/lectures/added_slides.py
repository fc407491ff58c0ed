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
    """List what has been cited. An empty last step with such a title as "References" takes it."""
    listed = list[Paragraph]()
    for key, number in list(document.cited.items()):
        words = document.html(document.references[key], inline=True)
        html = f'<p dir="auto"><span>[{number}]</span> {words}</p>'
        listed.append(Paragraph("reference", "", f"reference-{number}", html, 0))
    if not listed:
        return clicks
    last = clicks[-1]
    has_content = last.paragraphs or last.question or last.answer or last.picture.scene
    if _REFERENCES.fullmatch(last.title) and not has_content:
        return [*clicks[:-1], replace(last, paragraphs=tuple(listed))]
    added = Click(_free_id("references", clicks), last.number + 1, "References")
    return [*clicks, replace(added, paragraphs=tuple(listed))]


def _free_id(name: str, clicks: list[Click]) -> str:
    return next(ids_for([name], (click.step for click in clicks)))
