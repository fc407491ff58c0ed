"""From what a link or a browser says to a valid page, with a notice for whatever was refused."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from replicability_app.engine.migration import is_newer, migrate
from replicability_app.engine.page import Page
from replicability_app.engine.settings import Integer

P = TypeVar("P", bound=Page)


def resolve(
    page: P, texts: Mapping[str, str], changes: Sequence[Mapping[str, Any]] = ()
) -> tuple[P, list[str]]:
    """Start from the page's defaults, read `texts`, then apply each change in turn."""
    notices: list[str] = []
    if is_newer(texts):
        notices.append("This link is from a newer version of the app, and may look different here.")
    page = linked(page.opened(texts), texts, notices)
    for change in changes:
        if "reset" in change:
            page = _reset(page, change["reset"], notices)
        elif "set" in change:
            page = assigned(page, change["set"], notices)
        elif "add" in change:
            page = _added(page, change["add"], notices)
        elif "act" in change:
            try:
                page = page.act(change["act"], change.get("with")).normalized()
            except ValueError as error:
                notices.append(f"Nothing changed: {error}.")
    return page, notices


def _quoted(text: str) -> str:
    return f"“{text if len(text) <= 30 else text[:30] + '…'}”"


def linked(page: P, link: Mapping[str, str], notices: list[str]) -> P:
    """Apply a link of any version."""
    return assigned(page, page.requested(migrate(link, page.scene.name, page.decided)), notices)


def assigned(page: P, texts: Mapping[str, str], notices: list[str]) -> P:
    declared, parsed = page.settings, {}
    for name, text in texts.items():
        if setting := declared.get(name):
            try:
                usual = text == setting.default_text
                parsed[name] = setting.default if usual else setting.parse(text)
            except ValueError as error:
                kept = _quoted(setting.format(page.values[name]))
                notices.append(f"{name} must be {error}, not {_quoted(text)}. Using {kept}.")
    page = page.replace(**parsed).normalized()
    for name, value in parsed.items():
        if page.values.get(name, value) != value and not declared[name].automatic:
            used = _quoted(declared[name].format(page.values[name]))
            notices.append(
                f"{name} = {_quoted(texts[name])} does not fit the other settings. Using {used}."
            )
    return page


def _added(page: P, amounts: Mapping[str, int], notices: list[str]) -> P:
    for name, amount in amounts.items():
        setting = page.settings.get(name)
        if isinstance(setting, Integer):
            value = min(max(page.values[name] + amount, setting.low), setting.high)
            if value != page.values[name] + amount:
                notices.append(f"“{setting.label}” stops at {value:,}.")
            page = page.replace(**{name: value})
    return page.normalized()


def _reset(page: P, texts: Mapping[str, str], notices: list[str]) -> P:
    fresh = page.opened(texts)
    staying = {name for name, s in fresh.settings.items() if s.private or s.kept}
    fresh = fresh.replace(**{name: v for name, v in page.values.items() if name in staying})
    return linked(fresh, texts, notices)
