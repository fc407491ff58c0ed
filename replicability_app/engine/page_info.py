"""A page's words, from the `page.md` beside its scene.

The file has a title, an introduction, and sections. The first section lists the presets, each as a
link to a query. The current numbers are shown after the second. A link to `#id` opens that term
of `glossary.md`.
"""

import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import Any
from urllib.parse import parse_qsl

from replicability_app.engine.migration import LINK_VERSION
from replicability_app.engine.settings import Setting
from replicability_app.engine.view import Preset
from replicability_app.engine.work import Work
from replicability_app.markup.html import rendered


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
class PageInfo:
    """What the browser is told once, before any frame."""

    scene: str
    version: str  # of its links
    linked: Sequence[str]  # settings whose presence makes an address a link
    private: Sequence[str]
    kept: Sequence[str]  # settings that presets leave alone
    link_only: Sequence[str]  # settings that the tab does not bring back
    work: Mapping[str, bool]  # what its scenes can read or make, and whether that outlives the tab
    persistent: bool  # its settings outlive the tab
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
    return [Term(name, title, rendered(body)) for title, name, body in entries]


def page_info(
    name: str,
    kind: type,
    settings: Mapping[str, Setting[Any]],
    persistent: bool,
    works: Iterable[Work[Any] | None],
) -> PageInfo:
    """Read the words from the folder in which `kind` is defined."""
    folder = resources.files(sys.modules[kind.__module__].__package__ or "")
    parts = re.split(r"^##? (.*)\n", folder.joinpath("page.md").read_text("utf-8"), flags=re.M)
    (title, intro), (presets_title, presets), *rest = zip(parts[1::2], parts[2::2], strict=True)
    listed = re.findall(r"^- \[(.*)\]\(\?(.*)\)$", presets, flags=re.M)
    return PageInfo(
        scene=name,
        version=LINK_VERSION,
        linked=[name for name, setting in settings.items() if not setting.private],
        private=[name for name, setting in settings.items() if setting.private],
        kept=[name for name, setting in settings.items() if setting.kept],
        link_only=[name for name, setting in settings.items() if setting.link_only],
        work={work.name: work.lasting for work in works if work},
        persistent=persistent,
        title=title,
        intro=rendered(intro),
        presets_title=presets_title,
        presets=[Preset(label, dict(parse_qsl(query))) for label, query in listed],
        sections=[Section(heading, rendered(body)) for heading, body in rest],
        terms=glossary(),
    )
