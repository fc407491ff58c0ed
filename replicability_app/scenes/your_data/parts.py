"""What the page mounts on the stage."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from replicability_app.engine.view import Part


@dataclass(frozen=True)
class Uploads(Part):
    """Takes files, and typed tables. What each holds goes to `action`."""

    module = "controls/uploads.js"

    action: str
    held: Mapping[str, str]  # the name and the reader's mark of all that was taken
    columns: Sequence[str]  # of a typed table
    rows: Sequence[str]  # the first cell of each of its rows, to start with
    limit: int  # in bytes
