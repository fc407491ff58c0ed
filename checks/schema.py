"""Write the frame's dataclasses out as TypeScript, so that `tsc` holds the JavaScript to them."""

import dataclasses
import json
import types
import typing
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from replicability_app.engine.frame import Frame
from replicability_app.engine.page_info import PageInfo
from replicability_app.engine.view import Part
from replicability_app.hosts.catalog import all_pages
from replicability_app.hosts.server.assets import WEB
from replicability_app.hosts.server.phones import Reply

all_pages()  # each kind of part is defined beside its page
ROOTS = (Frame, PageInfo, Reply, *Part.__subclasses__())
_PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", Any: "unknown"}


def declarations(*roots: type) -> str:
    found: dict[str, str] = {}

    def written(hint: Any) -> str:
        origin, parts = typing.get_origin(hint), typing.get_args(hint)
        if isinstance(hint, type) and dataclasses.is_dataclass(hint):
            if hint.__name__ not in found:
                found[hint.__name__] = ""
                hints = typing.get_type_hints(hint)
                fields = (
                    f"  {f.name}: {written(hints[f.name])};\n" for f in dataclasses.fields(hint)
                )
                found[hint.__name__] = "".join(fields)
            return hint.__name__
        if isinstance(hint, typing.NewType):
            return written(hint.__supertype__)
        if origin in (typing.Union, types.UnionType):
            return f"({' | '.join(dict.fromkeys(map(written, parts)))})"
        if origin is typing.Literal:
            return f"({' | '.join(map(json.dumps, parts))})"
        if origin is tuple:
            return f"[{', '.join(map(written, parts))}]"
        if origin is Sequence:
            return f"{written(parts[0])}[]"
        if origin is Mapping:
            return f"Record<string, {written(parts[1])}>"
        if origin in (np.ndarray, np.typing.NDArray):
            return "number[]"
        return "null" if hint is types.NoneType else _PLAIN[hint]

    for root in roots:
        written(root)
    return "".join(f"export interface {name} {{\n{body}}}\n" for name, body in found.items())


def write() -> None:
    header = "// Written by `python -m checks.schema`. Do not edit or commit it.\n"
    (WEB / "frame.d.ts").write_text(header + declarations(*ROOTS), encoding="utf-8")


if __name__ == "__main__":
    write()
