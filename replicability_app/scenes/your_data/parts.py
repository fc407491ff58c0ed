"""What the page mounts on the stage."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from replicability_app.data.labs import Lab
from replicability_app.engine.view import Part


@dataclass(frozen=True)
class Upload:
    """What the browser needs of a `Lab`, to read its file again."""

    id: str
    name: str
    given_name: str
    digest: str
    chosen: Mapping[str, str]
    needs_help: bool

    @classmethod
    def of(cls, lab: Lab) -> "Upload":
        return cls(lab.id, lab.name, lab.given_name, lab.digest, dict(lab.chosen), lab.needs_help)


@dataclass(frozen=True)
class Uploads(Part):
    """Takes files, and typed tables. What each holds goes to the action "add" or "replace"."""

    module = "controls/uploads.js"

    held: Sequence[Upload]
    columns: Sequence[str]  # of a typed table
    rows: Sequence[str]  # the first cell of each of its rows, to start with
    limit: int  # in bytes
