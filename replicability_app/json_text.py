"""JSON, through orjson where it is installed. In a browser it is not."""

import dataclasses
import json
from collections.abc import Iterable
from typing import Any

import numpy as np


def plain_write(message: object) -> bytes:
    return json.dumps(message, default=_plain, ensure_ascii=False, separators=(",", ":")).encode()


def _plain(value: object) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if dataclasses.is_dataclass(value):
        return vars(value)
    raise TypeError(f"cannot send a {type(value).__name__}")


try:
    import orjson
except ImportError:
    write, read = plain_write, json.loads
else:

    def write(message: object) -> bytes:
        """Write dataclasses and flat arrays, and what is made of them."""
        try:
            return orjson.dumps(message, option=orjson.OPT_SERIALIZE_NUMPY)
        except orjson.JSONEncodeError:  # it stops at 64 bits, and a sample size need not
            return plain_write(message)

    read = orjson.loads  # type: ignore[assignment]


def read_lines(text: str) -> list[Any]:
    return [read(line) for line in text.split("\n") if line]


def write_lines(items: Iterable[object]) -> str:
    return "".join(f"{write(item).decode()}\n" for item in items)
