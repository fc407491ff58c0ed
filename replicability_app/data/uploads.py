"""What the page learns of an uploaded file: its counts, its first rows, and the choices."""

import hashlib
import itertools
import re
from collections.abc import Mapping
from typing import IO, Any

from replicability_app.data.reading import CHOICES, NONE, SHAPES, Reading, flag
from replicability_app.data.tables import Question, TableError
from replicability_app.data.tables.asking import Offer
from replicability_app.data.tables.counts import shortened
from replicability_app.data.tables.reader import Attempt
from replicability_app.data.tables.sheets import Progress, extent
from replicability_app.encoding import CODE_PAGES

_SHOWN_ROWS, _SHOWN_COLUMNS = 10, 60
_LABELS = {flag(name): f"“{choice.label}”" for name, choice in CHOICES.items()}


def read_upload(
    stream: IO[bytes], options: Mapping[str, str], progress: Progress = lambda share: None
) -> dict[str, Any]:
    """Return the counts or an "error", with all else of a `Read`, as web/host.d.ts describes it."""
    reading = Reading(**{name: text for name, text in options.items() if name in CHOICES})
    digest = hashlib.file_digest(stream, "sha256").hexdigest()[:16]  # type: ignore[call-overload]
    stream.seek(0)
    attempt = Attempt(stream, reading)
    counts, offers, result = None, list[Offer](), dict[str, Any]()
    try:
        counts = attempt.counts(progress)
    except TableError as error:
        asked = error if isinstance(error, Question) else Question([error])
        offers, doubts = asked.offers, asked.causes
        result["error"] = _for_the_page(". Also, ".join(doubts))
    else:
        result, doubts = counts.to_json(), list(counts.doubts)
        result["notes"] = list(map(_for_the_page, counts.notes))
    result["doubts"] = list(map(_for_the_page, doubts))
    preview = {
        "doubts": result["doubts"],
        "found": counts.in_brief if counts else "",
        "notes": result.get("notes", []),
        "offers": [_offered(offer) for offer in offers],
        "choices": _choices(attempt),
    }
    return result | {"digest": digest, "preview": preview | _first_rows(attempt)}


def _offered(offer: Offer) -> dict[str, Any]:
    chosen = offer.reading.given
    said = [f"{CHOICES[name].label}: {shortened(text)}" for name, text in chosen.items()]
    return {"found": offer.counts.in_brief, "how": " · ".join(said), "chosen": chosen}


def _for_the_page(message: str) -> str:
    """Where the command names a flag, the page names its choice."""
    return re.sub(r"(?<=[ (])--[a-z-]+", lambda match: _LABELS.get(match[0], match[0]), message)


def _first_rows(attempt: Attempt) -> dict[str, Any]:
    header, layout = attempt.header, attempt.layout
    above = [number for number in attempt.head if header and number < header.row]
    numbers = list(itertools.islice(attempt.head, max(len(above) - 4, 0), None))[:_SHOWN_ROWS]
    width = min(max((extent(attempt.head[n]) for n in numbers), default=0), _SHOWN_COLUMNS)

    def role(number: int) -> str:
        if header and number == header.row:
            return "header"
        return "unused" if number in above or (header and header.skips(number)) else "data"

    def cells(row: list[str]) -> list[str]:
        return [shortened(cell) for cell in row[:width]] + [""] * (width - len(row))

    return {
        "rows": [
            {"number": n + 1, "role": role(n), "cells": cells(attempt.head[n])} for n in numbers
        ],
        "unused": [index for index in layout.left_out if index < width] if layout else [],
    }


def _choices(attempt: Attempt) -> list[dict[str, Any]]:
    """Describe the choices that apply, each with the value that it has in this reading."""
    names = attempt.header.names if attempt.header else []
    columns = {f"#{i}": shortened(name) or f"column {i}" for i, name in enumerate(names, 1)}
    options: dict[str, Mapping[str, str]] = {
        "sheet": {name: name for name in attempt.sheet_names},
        "header_row": {str(n + 1): str(n + 1) for n in itertools.islice(attempt.head, 100)},
        "weight": {NONE: "none"} | columns,
        "coin": columns | ({NONE: "none"} if attempt.shape == "counts" else {}),
        "encoding": CODE_PAGES,
    }
    used = attempt.as_read()
    described = []
    for name, choice in CHOICES.items():
        offered = options.get(name, columns if isinstance(choice.takes, str) else choice.takes)
        kind = "text" if choice.takes in ("rows", "words") else "one"
        if name == "sheet":
            applies = len(offered) > 1
        elif name == "encoding":
            applies = attempt.encoding in CODE_PAGES
        else:
            applies = bool(attempt.head) and (
                used.shape in choice.shapes or len(choice.shapes) == len(SHAPES)
            )
        if applies:
            described.append(
                {
                    "name": name,
                    "label": choice.label,
                    "help": choice.help,
                    "kind": "many" if choice.takes == "columns" else kind,
                    "options": [] if kind == "text" else list(offered.items()),
                    "value": getattr(used, name),
                    "resets": _RESETS.get(name, []),
                }
            )
    return described


# Columns chosen under one sheet, header or shape mean nothing under another.
_COLUMNS = [name for name, choice in CHOICES.items() if choice.takes in ("column", "columns")]
_RESETS = {
    "sheet": [name for name in CHOICES if name != "sheet"],
    "header_row": _COLUMNS,
    "shape": [name for name, choice in CHOICES.items() if len(choice.shapes) < len(SHAPES)],
}
