"""From what a link or a browser says to a valid scene, with a notice for whatever was refused."""

from collections.abc import Mapping, Sequence
from typing import Any

from replicability_app.engine.room import Room
from replicability_app.engine.scene import Scene
from replicability_app.engine.settings import Integer

LINK_VERSION = "1"
MAX_CHANGES = 64


def resolve(
    kind: type[Scene],
    texts: Mapping[str, str],
    changes: Sequence[Mapping[str, Any]] = (),
    room: Room | None = None,
) -> tuple[Scene, list[str]]:
    """Start from the defaults, read `texts`, then apply each change in turn."""
    notices: list[str] = []
    if texts.get("v", LINK_VERSION) != LINK_VERSION:
        notices.append("This link is from a newer version of the app, and may look different here.")
    scene = kind.opened(texts).handed(room)
    if not scene.outdated(texts):
        scene = assigned(scene, {**scene.implied(texts), **texts}, notices)
    for change in changes:
        if "reset" in change:
            fresh = kind.opened(change["reset"]).handed(room, scene.orders)
            scene = _reset(fresh, scene, change["reset"], notices)
        elif "set" in change:
            scene = assigned(scene, change["set"], notices)
        elif "add" in change:
            scene = _added(scene, change["add"], notices)
        elif "act" in change:
            try:
                scene = scene.act(change["act"], change.get("with")).settled()
            except ValueError as error:
                notices.append(f"Nothing changed: {error}.")
    return scene, notices


def _quoted(text: str) -> str:
    return f"“{text if len(text) <= 30 else text[:30] + '…'}”"


def assigned(scene: Scene, texts: Mapping[str, str], notices: list[str]) -> Scene:
    declared, parsed = scene.settings, {}
    for name, text in texts.items():
        if setting := declared.get(name):
            try:
                parsed[name] = setting.parse(text)
            except ValueError as error:
                kept = _quoted(setting.format(scene.values[name]))
                notices.append(f"{name} must be {error}, not {_quoted(text)}. Using {kept}.")
    scene = scene.replace(**parsed).settled()
    for name, value in parsed.items():
        if not scene.stands_for(name, value):
            used = _quoted(declared[name].format(scene.values[name]))
            notices.append(
                f"{name} = {_quoted(texts[name])} does not fit the other settings. Using {used}."
            )
    return scene


def _reset(fresh: Scene, before: Scene, texts: Mapping[str, str], notices: list[str]) -> Scene:
    lasting = {name for name, s in fresh.settings.items() if s.private or s.made}
    kept = {name: value for name, value in before.values.items() if name in lasting}
    return assigned(fresh.replace(**kept), {**fresh.implied(texts), **texts}, notices)


def _added(scene: Scene, amounts: Mapping[str, int], notices: list[str]) -> Scene:
    for name, amount in amounts.items():
        setting = scene.settings.get(name)
        if isinstance(setting, Integer):
            value = min(max(scene.values[name] + amount, setting.low), setting.high)
            if value != scene.values[name] + amount:
                notices.append(f"“{setting.label}” stops at {value:,}.")
            scene = scene.replace(**{name: value})
    return scene.settled()
