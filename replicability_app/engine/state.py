"""Values for the settings that a class declares. Scenes and pages are both made of this."""

from collections.abc import Mapping
from functools import cache, cached_property
from types import MappingProxyType
from typing import Any, Self

from replicability_app.engine.settings import Setting
from replicability_app.engine.work import Work


class State:
    """It never changes: `replace` returns another."""

    values: Mapping[str, Any]
    work: Mapping[str, str] = MappingProxyType({})  # by name, as the browser keeps it

    def __init__(self, **values: Any) -> None:
        """A value that a link could not hold raises ValueError, as it would be refused there."""
        defaults = {name: setting.default for name, setting in declared(type(self)).items()}
        self.values = defaults | self._checked(values, defaults)

    @property
    def settings(self) -> Mapping[str, Setting[Any]]:
        """All that a link holds, by name."""
        return declared(type(self))

    def texts(self) -> dict[str, str]:
        """Return the values as a link writes them."""
        return {name: s.format(self.values[name]) for name, s in self.settings.items()}

    def public_texts(self) -> dict[str, str]:
        """Return those of the `texts` that go in a link."""
        return {
            name: text for name, text in self.texts().items() if not self.settings[name].private
        }

    def replace(self, **values: Any) -> Self:
        return self._copy(values={**self.values, **self._checked(values, self.values)})

    def with_work(self, work: Mapping[str, str]) -> Self:
        changed = any(self.work.get(name) != text for name, text in work.items())
        return self._copy(work={**self.work, **work}) if changed else self

    def normalized(self) -> Self:
        """Mend values that are each valid but do not fit each other."""
        return self

    def _copy(self, **attributes: Any) -> Self:
        """Copy all but what was computed from the old values."""
        kind: type = type(self)
        copy, computed = object.__new__(type(self)), _members(kind, cached_property)
        vars(copy).update({n: v for n, v in vars(self).items() if n not in computed}, **attributes)
        return copy

    def _checked(self, values: Mapping[str, Any], known: Mapping[str, Any]) -> dict[str, Any]:
        own = declared(type(self))
        if unknown := values.keys() - own.keys():
            raise TypeError(f"{type(self).__name__} has no setting {min(unknown)}")
        return {n: v if v is known[n] else own[n].checked(v) for n, v in values.items()}


def declared(kind: type) -> Mapping[str, Setting[Any]]:
    """Return the settings that a class declares or inherits."""
    return _by_name(kind)


def work_of(kind: type) -> Work[Any] | None:
    """Return the work that a class declares. It has at most one."""
    return next(iter(_members(kind, Work).values()), None)


@cache
def _by_name(kind: type) -> Mapping[str, Setting[Any]]:
    return {setting.name: setting for setting in _members(kind, Setting).values()}


@cache
def _members(kind: type, of: type) -> Mapping[str, Any]:
    members = {n: m for owner in reversed(kind.__mro__) for n, m in vars(owner).items()}
    return {name: member for name, member in members.items() if isinstance(member, of)}
