"""What a visitor has picked, heard or revealed on a page: one typed value, which no link holds."""

import dataclasses
from collections.abc import Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from replicability_app import json_text
from replicability_app.engine.settings import Setting

T = TypeVar("T")


class VisitSetting(Setting[T]):
    """Holds a frozen dataclass. It travels as JSON, and the browser stores it with the settings."""

    private = kept = automatic = True

    def __init__(self, fresh: T) -> None:
        super().__init__("The visit", fresh)

    def parse(self, text: str) -> T:
        try:
            value: T = _typed(json_text.read(text), type(self.default))
        except (ValueError, TypeError, RecursionError):
            raise ValueError("a visit as the page stores it") from None
        return value

    def format(self, value: T) -> str:
        return json_text.write(value).decode()

    def checked(self, value: T) -> T:
        return value


def _typed(value: Any, hint: Any) -> Any:
    """Return what JSON gave as the type that is hinted at, or raise TypeError. A dataclass may
    gain and lose fields, and stored visits still open."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin is UnionType and NoneType in parts:
        return None if value is None else _typed(value, parts[0])
    if origin is tuple and isinstance(value, list):
        return tuple(_typed(item, parts[0]) for item in value)
    if origin is Mapping and isinstance(value, dict):
        return {key: _typed(item, parts[1]) for key, item in value.items()}
    if isinstance(hint, type) and dataclasses.is_dataclass(hint) and isinstance(value, dict):
        hints = _hints_of(hint)
        return hint(**{name: _typed(value[name], hints[name]) for name in hints.keys() & value})
    if type(value) is not hint:
        raise TypeError
    return value


_hints_of = cache(get_type_hints)
