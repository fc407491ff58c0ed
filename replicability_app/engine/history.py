"""Undo and redo, for every page on which a person makes something.

The history is a private setting. Whenever a page's work differs from what the history last saw, it
keeps the older state. So no action, link or other tab can replace work without leaving a way back.
"""

import base64
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, TypeAlias, TypeVar

from replicability_app import json_text
from replicability_app.engine.settings import Setting
from replicability_app.engine.state import State, declared

MAX_STATES = 100
MAX_CHARACTERS = 1_200_000  # of all states together. The oldest give way, but never the latest.
S = TypeVar("S", bound=State)
Texts: TypeAlias = dict[str, str]


@dataclass(frozen=True)
class Timeline:
    states: tuple[Texts, ...] = ()
    now: int = 0  # the place of the current state
    gesture: str = ""  # that made it. A further change by the same gesture is part of that one.


class History(Setting[str]):
    private = kept = automatic = True

    def __init__(self, work: Sequence[str], context: Sequence[str] = ()) -> None:
        """A change to the `work` can be undone. The `context` is put back with it."""
        super().__init__("What can be undone", "")
        self.work, self.context = work, context

    def parse(self, text: str) -> str:
        _unpacked(text)
        return text

    def recorded(self, state: S, gesture: str = "") -> S:
        line, texts = self._timeline(state), self._texts(state, state.values)
        if all(texts[name] == line.states[line.now].get(name) for name in self.work):
            return state
        merging = gesture and gesture == line.gesture and line.now
        states = [*line.states[: line.now + (not merging)], texts][-MAX_STATES:]
        while len(states) > 2 and sum(len(t) for s in states for t in s.values()) > MAX_CHARACTERS:
            del states[0]
        return self._with(state, Timeline(tuple(states), len(states) - 1, gesture))

    def ended(self, state: S) -> S:
        """End the gesture, so that the next change is undone by itself."""
        line = self._timeline(state)
        return self._with(state, replace(line, gesture="")) if line.gesture else state

    def can_step(self, state: State, by: int) -> bool:
        line = self._timeline(state)
        return 0 <= line.now + by < len(line.states)

    def stepped(self, state: S, by: int) -> S:
        """Undo with -1, or redo with 1."""
        if not self.can_step(state, by):
            raise ValueError(f"there is nothing to {'undo' if by < 0 else 'redo'}")
        line, settings = self._timeline(state), state.settings
        texts = line.states[line.now + by]
        values = {n: settings[n].parse(texts[n]) for n in (*self.work, *self.context) if n in texts}
        return self._with(state.replace(**values), Timeline(line.states, line.now + by))

    def _texts(self, state: State, values: Mapping[str, Any]) -> Texts:
        return {n: state.settings[n].format(values[n]) for n in (*self.work, *self.context)}

    def _timeline(self, state: State) -> Timeline:
        if text := state.values[self.name]:
            return _unpacked(text)
        return Timeline((self._texts(state, {n: s.default for n, s in state.settings.items()}),))

    def _with(self, state: S, line: Timeline) -> S:
        packed = zlib.compress(json_text.write([line.states, line.now, line.gesture]), 1)
        return state.replace(**{self.name: base64.b64encode(packed).decode()})


def recorded(state: S) -> S:
    """Have each of a scene's or a page's own histories note its work."""
    for setting in declared(type(state)).values():
        if isinstance(setting, History):
            state = setting.recorded(state)
    return state


@lru_cache(maxsize=8)
def _unpacked(text: str) -> Timeline:
    if not text:
        return Timeline()
    try:
        data = zlib.decompressobj().decompress(base64.b64decode(text), 8 * MAX_CHARACTERS)
        states, now, gesture = json_text.read(data)
        if states[now] and now >= 0 and all(type(t) is str for s in states for t in s.values()):
            return Timeline(tuple(states), now, str(gesture))
    except (ValueError, TypeError, LookupError, AttributeError, zlib.error):
        pass
    raise ValueError("a history as the page stores it")
