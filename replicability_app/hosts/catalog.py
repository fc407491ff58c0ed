"""Every page that a host serves."""

from functools import cache

from replicability_app.engine.page import Page
from replicability_app.engine.page_info import PageInfo
from replicability_app.teaching.explorables import explorables
from replicability_app.teaching.lectures.editor.page import EditorPage
from replicability_app.teaching.lectures.learn.page import LearnPage
from replicability_app.teaching.lectures.page import LecturePage
from replicability_app.teaching.lectures.paper.page import PaperPage


@cache
def all_pages() -> dict[str, Page]:
    """Return each page with its defaults, by name, in the menu's order."""
    pages = [*explorables().values(), LecturePage(), LearnPage(), PaperPage(), EditorPage()]
    return {page.name: page for page in sorted(pages, key=lambda page: page.menu.rank)}


@cache
def menu() -> dict[str, dict[str, str]]:
    """Return each group's pages, with their titles."""
    groups: dict[str, dict[str, str]] = {}
    for name, page in all_pages().items():
        groups.setdefault(page.menu.group, {})[name] = page.menu.title
    return groups


@cache
def info_of(name: str) -> PageInfo:
    return all_pages()[name].info()


def route_of(name: str) -> str:
    """Return a page's place under `/embed/`. Start has no route of its own in the app."""
    return "start" if name == "home" else name
