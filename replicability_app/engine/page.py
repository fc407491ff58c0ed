"""A page's words, from the `page.md` beside its scene.

The file has a title, an introduction, and sections. The first section lists the presets, each as a
link to a query. The current numbers are shown after the second. A link to `#id` opens that term
of `glossary.md`.
"""

import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib import resources
from urllib.parse import parse_qsl

from replicability_app.engine.links import LINK_VERSION
from replicability_app.engine.markup import markdown
from replicability_app.engine.scene import Scene
from replicability_app.engine.view import Preset


@dataclass(frozen=True)
class Section:
    title: str
    html: str


@dataclass(frozen=True)
class Term:
    name: str
    title: str
    html: str


@dataclass(frozen=True)
class Page:
    """What the browser is told once, before any frame."""

    scene: str
    version: str  # of its links
    linked: Sequence[str]  # settings whose presence makes an address a link
    private: Sequence[str]
    made: Sequence[str]  # people's own work
    lasting: bool  # its settings outlive the tab
    title: str
    intro: str  # HTML
    presets_title: str
    presets: Sequence[Preset]
    sections: Sequence[Section]
    terms: Sequence[Term]


@cache
def glossary() -> list[Term]:
    source = resources.files("replicability_app").joinpath("glossary.md").read_text("utf-8")
    entries = re.findall(r"^## (.*?) \{#(.*?)\}\n(.*?)(?=^## |\Z)", source, flags=re.M | re.S)
    return [Term(name, title, markdown().render(body)) for title, name, body in entries]


@cache
def page_of(kind: type[Scene]) -> Page:
    folder = resources.files(sys.modules[kind.__module__].__package__ or "")
    parts = re.split(r"^##? (.*)\n", folder.joinpath("page.md").read_text("utf-8"), flags=re.M)
    (title, intro), (presets_title, presets), *rest = zip(parts[1::2], parts[2::2], strict=True)
    listed = re.findall(r"^- \[(.*)\]\(\?(.*)\)$", presets, flags=re.M)
    return Page(
        scene=kind.name,
        version=LINK_VERSION,
        linked=[name for name, setting in kind.declared().items() if not setting.private],
        private=kind.private_names(),
        made=[name for name, setting in kind.declared().items() if setting.made],
        lasting=kind.lasting,
        title=title,
        intro=markdown().render(intro),
        presets_title=presets_title,
        presets=[Preset(label, dict(parse_qsl(query))) for label, query in listed],
        sections=[Section(heading, markdown().render(body)) for heading, body in rest],
        terms=glossary(),
    )
