"""What the browser may ask. Its messages are input like any other."""

import re
from dataclasses import dataclass, field
from typing import Any, TypeGuard

from replicability_app import json_text

MAX_CHANGES = 64
MAX_REQUEST_BYTES = 2_000_000


@dataclass(frozen=True)
class Request:
    values: dict[str, str]
    changes: list[dict[str, Any]]
    key: str = ""  # the browser's secret. A class that it started answers to this alone.
    by_user: bool = False  # a person is behind it, so their class follows the answer
    work: dict[str, str] = field(default_factory=dict)  # what the visitor has made, by name
    brief: bool = False  # a drag is held, so leave out what is under More and below the picture
    known: frozenset[str] | None = None  # the digests of marks, from a browser that keeps any


def read_request(body: bytes | str) -> Request:
    """Check a request's shape, or raise ValueError. The settings check the values later."""
    if len(body) > MAX_REQUEST_BYTES:
        raise ValueError(f"the limit for one request is {MAX_REQUEST_BYTES // 10**6} MB")
    message = json_text.read(body)
    if not isinstance(message, dict):
        raise ValueError("the request must be a JSON object")
    values, changes = message.get("values", {}), message.get("changes", [])
    if not _maps_to(values, str):
        raise ValueError("values must map names to text")
    if not isinstance(changes, list) or len(changes) > MAX_CHANGES:
        raise ValueError(f"changes must be a list of at most {MAX_CHANGES}")
    if not all(map(_is_change, changes)):
        raise ValueError("each change must be one of set, reset, add and act")
    key = message.get("key", "")
    if key != "" and not is_secret(key):
        raise ValueError("a key is 32 hexadecimal digits")
    if not _maps_to(work := message.get("work", {}), str):
        raise ValueError("work must map names to text")
    known = message.get("known")
    if known is not None and not (isinstance(known, list) and all(type(d) is str for d in known)):
        raise ValueError("known must be a list of digests")
    by_user, brief = (message.get(flag) is True for flag in ("by_user", "brief"))
    return Request(
        values, changes, key, by_user, work, brief, None if known is None else frozenset(known)
    )


def is_secret(text: object) -> TypeGuard[str]:
    return isinstance(text, str) and bool(re.fullmatch(r"[0-9a-f]{32}", text))


def _maps_to(value: object, kind: type) -> bool:
    return isinstance(value, dict) and all(isinstance(item, kind) for item in value.values())


def _is_change(change: object) -> bool:
    if not isinstance(change, dict):
        return False
    match change:
        case {"set": texts} | {"reset": texts}:
            return len(change) == 1 and _maps_to(texts, str)
        case {"add": amounts}:
            return len(change) == 1 and _maps_to(amounts, int)
        case {"act": str()}:
            return change.keys() <= {"act", "with", "gesture"}
    return False
