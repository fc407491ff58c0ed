"""The `key: value` lines under a step's title."""

import difflib
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from replicability_app.teaching.explorables import explorables
from replicability_app.teaching.lectures.format.lecture import END, Settings

_NOT_SETTINGS = ("present", "embed", "embed_options", "panels", "controls")  # in a pasted link


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    names = list(dict.fromkeys(known))
    near = difflib.get_close_matches(name[:60].lower(), names, 1)
    hint = f"did you mean “{near[0]}”?" if near else f"there are: {', '.join(names) or 'none'}"
    return f"there is no {kind} “{name:.40}”; {hint}"


def ids_for(titles: Iterable[str], taken: Iterable[str]) -> Iterator[str]:
    """Make an id from each title. A number alone would be taken for a step's place."""
    used = {END, *taken}
    for title in titles:
        words = "-".join(re.findall(r"\w+", title.lower()))[:40]
        stem = words if words and not words.isdecimal() else f"step-{words}".rstrip("-")
        numbered = (f"{stem}-{n}" if n > 1 else stem for n in count(1))
        used.add(free := next(each for each in numbered if each not in used))
        yield free


def parse_names(value: str) -> tuple[str, ...]:
    return tuple(value.replace(",", " ").split())


def parse_settings(value: str) -> Settings:
    words = " ".join(value.rpartition("?")[2].split())
    return _settings(re.sub(r" ?& ?|[,;]? (?=[\w-]+=)", "&", words))


def _settings(query: str) -> Settings:
    pairs = parse_qsl(query, keep_blank_values=True)
    return tuple((name.strip(), text.strip()) for name, text in pairs if name not in _NOT_SETTINGS)


def _read_id(value: str) -> dict[str, Any]:
    if not re.fullmatch(r"[\w-]{1,40}", value):
        raise ValueError("an id is up to 40 letters, digits and hyphens")
    return {"id": value}


def _read_goal(value: str) -> dict[str, Any]:
    goal = parse_settings(value)
    if not all(re.fullmatch(r"\d+(\.\d+)?", number) for _, number in goal):
        raise ValueError("a goal is a readout and a number, such as most-cubes=3")
    return {"goal": goal}


def _read_scene(value: str) -> dict[str, Any]:
    if not value:
        return {}
    try:
        link = urlsplit(value.strip("<>"))
    except ValueError:
        raise ValueError("this is neither a scene's name nor a link") from None
    if link.fragment.startswith("/"):  # a page of a site in one file
        return _read_scene(link.fragment)
    name = link.path.rstrip("/").rpartition("/")[2]
    if link.netloc and name not in explorables() and "offset=" in link.query:
        name = ""  # Start, under a path of the host's own
    return {"scene": "home" if name in ("", "start") else name, "asked": _settings(link.query)}


def _reader(key: str, parse: Callable[[str], Any]) -> Callable[[str], dict[str, Any]]:
    return lambda value: {key: parse(value)}


# Each gives fields of a `Step`, or raises ValueError.
KEYS = {
    "id": _read_id,
    "scene": _read_scene,
    "goal": _read_goal,
    "reveal": _reader("reveal", parse_settings),
    **{key: _reader(key, str) for key in ("play", "number")},
    **{key: _reader(key, parse_names) for key in ("judge", "show", "hide", "omit", "controls")},
}
