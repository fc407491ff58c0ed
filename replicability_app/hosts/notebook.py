"""The stage in a notebook. Requests travel over the kernel's own channel, so there is no server."""

import base64
import html
import secrets
from collections.abc import Mapping
from functools import cache
from typing import Any

import anywidget
import numpy as np
import traitlets
from IPython.display import display

from replicability_app import json_text
from replicability_app.engine.links import resolve
from replicability_app.engine.page import Page
from replicability_app.hosts import bundle
from replicability_app.hosts.catalog import info_of, route_of
from replicability_app.hosts.server import assets
from replicability_app.hosts.site import inside
from replicability_app.teaching.explorables import explorables


@cache
def _script() -> str:
    """A widget has one script, so the stage's modules go into it as texts."""
    folders = (".", "controls", "render", "sharing", "stage", "teaching", "transport", "notebook")
    paths = (path for name in folders for path in (assets.WEB / name).glob("*.js"))
    files = {path.relative_to(assets.WEB).as_posix(): bundle.as_loaded(path) for path in paths}
    return f"const FILES = {json_text.write(files).decode()};\n{bundle.script('notebook.js')}"


class StageWidget(anywidget.AnyWidget):
    _esm = _script()
    _css = assets.style_sheet(("controls", "render", "teaching", "stage", "notebook"))
    _info = traitlets.Unicode().tag(sync=True)
    _texts = traitlets.Dict().tag(sync=True)  # the settings as a link writes them
    _still = traitlets.Unicode().tag(sync=True)  # the class of the output that holds its picture

    settings = traitlets.Dict()
    readouts = traitlets.Dict(read_only=True)

    def __init__(self, route: str, settings: Mapping[str, Any]) -> None:
        names = {route_of(name): name for name in explorables()}
        if (name := names.get(route_of(str(route).strip("/") or "home"))) is None:
            raise ValueError(f"there is no page {route!r}; there are: {', '.join(names)}")
        super().__init__(
            _info=json_text.write(info_of(name)).decode(), _still=f"rx-still-{secrets.token_hex(6)}"
        )
        self._page: Page = explorables()[name]
        self._following = False
        self._outputs: list[Any] = []
        self._show(self._with({}, settings))
        self.on_msg(self._heard)

    def _with(self, texts: Mapping[str, str], changes: Mapping[str, Any]) -> Page:
        known = [name for name, setting in self._page.settings.items() if not setting.private]
        if unknown := [name for name in changes if name not in known]:
            raise ValueError(f"there is no setting {unknown[0]!r}; there are: {', '.join(known)}")
        now = _settings_of(self._page) if texts else {}
        new = {n: _text(v) for n, v in changes.items() if n not in now or _text(v) != _text(now[n])}
        for name, text in new.items():
            try:
                self._page.settings[name].parse(text)
            except ValueError as error:
                raise ValueError(f"{name} must be {error}, not {changes[name]!r}") from None
        return (resolve(self._page, texts, [{"set": new}]) if texts else resolve(self._page, new))[
            0
        ]

    @traitlets.validate("settings")
    def _assigned(self, proposal: Mapping[str, Any]) -> Any:
        if self._following:
            return proposal["value"]
        self._show(self._with(self._page.texts(), proposal["value"]))
        return self.settings

    def _show(self, page: Page, by: str = "") -> None:
        """`by` names the view whose own change this is."""
        texts = page.public_texts()
        self._page, self._following = page, True
        try:
            self.set_trait("readouts", {each.name: each.value for each in page.view().readouts})
            self.settings = _Settings(self, _settings_of(page))
        finally:
            self._following = False
        if texts != self._texts.get("texts"):
            self._texts = {"texts": texts, "by": by}

    def _heard(self, _: object, message: Mapping[str, Any], buffers: list[memoryview]) -> None:
        name, answer = self._page.name, ""
        match message["kind"]:
            case "ask":
                answer = inside.ask(name, message["body"])
            case "results":
                answer = inside.results(name, message["body"])
            case "read":
                answer = inside.read(buffers[0], message["body"], lambda _: None)
            case "settings":
                page = self._page.with_work(message.get("work", {}))
                self._show(resolve(page, message["body"])[0], message["view"])
            case "picture":
                for output in self._outputs:
                    output.update(self._picture(message["body"]), raw=True)
        if "id" in message:
            self.send({"view": message["view"], "id": message["id"], "body": answer})

    def _picture(self, svg: str = "") -> dict[str, str]:
        words = self._page.view().verdict
        data = base64.b64encode(svg.encode()).decode()
        image = f'<img src="data:image/svg+xml;base64,{data}" alt="{html.escape(words)}">'
        shown = image if svg else html.escape(words)
        return {"text/plain": words, "text/html": f'<div class="{self._still}">{shown}</div>'}

    def _ipython_display_(self) -> None:
        """The last picture is a second output, which a live widget hides and a saved file shows."""
        shown, metadata = self._repr_mimebundle_() or ({}, {})
        display(shown, metadata=metadata, raw=True)
        self._outputs.append(display(self._picture(), raw=True, display_id=True))

    def __repr__(self) -> str:
        return f"widget({route_of(self._page.name)!r})"


class _Settings(dict[str, Any]):
    """Setting one item is the same as assigning to the widget's `settings`."""

    def __init__(self, owner: StageWidget, values: Mapping[str, Any]) -> None:
        super().__init__(values)
        self._owner = owner

    def __setitem__(self, name: str, value: Any) -> None:
        self._owner.settings = {name: value}

    def update(self, *others: Any, **named: Any) -> None:
        self._owner.settings = dict(*others, **named)

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)  # a copy belongs to no widget


def _settings_of(page: Page) -> dict[str, Any]:
    public = page.public_texts()
    return {n: text if page.values[n] is None else page.values[n] for n, text in public.items()}


def _text(value: Any) -> str:
    if isinstance(value, bool | np.bool_):
        return str(int(value))
    return ",".join(map(_text, value)) if np.ndim(value) else str(value)
