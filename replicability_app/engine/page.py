"""What a route serves: a scene, and whatever is added around it."""

from collections.abc import Collection, Mapping
from functools import cached_property
from typing import Any, ClassVar, Self, cast

from replicability_app.engine.actions import find_action
from replicability_app.engine.page_info import PageInfo, page_info
from replicability_app.engine.scene import Menu, Scene
from replicability_app.engine.settings import Setting
from replicability_app.engine.state import State, declared, work_of
from replicability_app.engine.view import View


class Page(State):
    """Holds a scene, or another page. Their settings stand side by side in links and requests."""

    persistent: ClassVar[bool] = False  # the browser keeps its settings after the tab is closed
    brief = False  # its view needs no details

    def __init__(self, inner: "Scene[Any] | Page", **values: Any) -> None:
        super().__init__(**values)
        self.inner, self.values = inner, {**inner.values, **self.values}

    @property
    def scene(self) -> Scene[Any]:
        return self.inner.scene if isinstance(self.inner, Page) else self.inner

    @property
    def name(self) -> str:
        return self.scene.name

    @property
    def menu(self) -> Menu:
        return self.scene.menu

    @cached_property
    def settings(self) -> Mapping[str, Setting[Any]]:
        return {**self.inner.settings, **declared(type(self))}

    def info(self) -> PageInfo:
        kind = type(self.scene)
        return page_info(self.name, kind, self.settings, self.persistent, [work_of(kind)])

    def with_work(self, work: Mapping[str, str]) -> Self:
        return self.holding(self.inner.with_work(work)) if work else self

    def in_brief(self) -> Self:
        return self._copy(brief=True)

    def opened(self, texts: Mapping[str, str]) -> Self:
        """Return the page with its defaults, ready for a link's settings to be applied."""
        defaults = {name: setting.default for name, setting in declared(type(self)).items()}
        scene = type(self.scene)().with_work(self.work)
        return self.holding(scene if texts else scene.resumed(), **defaults)

    @property
    def decided(self) -> Collection[str]:
        """The scene's settings on which this page has its own word, if an old link has none."""
        return ()

    def requested(self, texts: Mapping[str, str]) -> Mapping[str, str]:
        """Return the settings that a link asks for, with what it means by those that it lacks."""
        missing = {n: s.default_for(texts) for n, s in self.settings.items() if s.default_for}
        return {**{name: text for name, text in missing.items() if text is not None}, **texts}

    def holding(self, inner: "Scene[Any] | Page", **own: Any) -> Self:
        """Return this page around another scene, with any changes to its own settings. The two
        share their work, so a scene that a lecture comes back to has it too."""
        kept = {name: self.values[name] for name in declared(type(self))}
        values = dict(inner.values) | kept | self._checked(own, kept)
        work = {**self.work, **inner.work}
        inner = inner if inner.work == work else inner.with_work(work)
        return self._copy(inner=inner, values=values, work=work)

    def replace(self, **values: Any) -> Self:
        own = {name: values.pop(name) for name in declared(type(self)) if name in values}
        return self.holding(self.inner.replace(**values), **own)

    def normalized(self) -> Self:
        return self.holding(self.inner.normalized())

    def act(self, name: str, argument: Any = None) -> Self:
        """Run one of the page's own actions, or else one of what it holds."""
        if call := find_action(self, name, argument):
            return cast("Self", call())
        if isinstance(self.inner, Page):
            return self.holding(self.inner.act(name, argument))
        if call := find_action(self.inner, name, argument):
            return self.holding(call())
        raise ValueError(f"this page has no action “{name:.20}” that takes what was sent")

    def view(self) -> View:
        view = self.scene.view(self.scene.model())
        return view if self.brief else view.with_details()
