"""From a request to a frame, or to a table of results."""

import csv
import io
import logging
from collections.abc import Callable, Iterable, Sequence

from replicability_app import json_text
from replicability_app.engine.frame import Frame, frame_of
from replicability_app.engine.links import P, resolve
from replicability_app.engine.page import Page
from replicability_app.engine.request import Request
from replicability_app.engine.view import Cell

MAX_FRAME_BYTES = 4_000_000

_log = logging.getLogger(__name__)


def respond(page: Page, request: Request) -> Frame:
    return respond_with_page(page, request)[1]


def respond_with_page(
    blank: P,
    request: Request,
    before: Callable[[P], P] = lambda page: page,
    after: Callable[[P], P] = lambda page: page,
) -> tuple[P, Frame]:
    """Return the changed page and its frame. If it cannot be drawn, keep the last one that could.

    `before` is applied before the changes, and `after` between them and the drawing.
    """
    blank, excuses = blank.with_work(request.work), list[str]()
    for changes in (request.changes, []):
        try:
            page, notices = resolve(before(blank), request.values, changes)
            page = after(page)
            return page, frame_of(page, excuses + notices, request)
        except MemoryError:
            raise  # the host replaces this process
        except Exception:  # a class must get a sentence, never a traceback
            _log.exception("could not draw %s", blank.name)
            excuses = ["Those settings could not be drawn, so they were not applied."]
    page = blank.opened({}).normalized()
    return page, frame_of(page, excuses, request)


def as_json(frame: Frame) -> bytes:
    """Raise ValueError for a frame that would hold up the server, the network or a phone."""
    if len(written := json_text.write(frame)) > MAX_FRAME_BYTES:
        raise ValueError(f"what it shows would pass the limit of {MAX_FRAME_BYTES // 10**6} MB")
    return written


def results_csv(page: Page, request: Request) -> bytes:
    page, _ = resolve(page.with_work(request.work), request.values, request.changes)
    return as_csv(page.view().results())


def as_csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    """Write rows so that a spreadsheet reads UTF-8, and takes no text for a formula."""

    def inert(cell: Cell) -> Cell:
        risky = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
        return f"'{cell}" if risky else cell

    output = io.StringIO()
    csv.writer(output).writerows(map(inert, row) for row in rows)
    return output.getvalue().encode("utf-8-sig")
