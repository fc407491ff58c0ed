"""What the class mounts on the stage, apart from its invitation."""

from dataclasses import dataclass

from replicability_app.engine.view import Change, Part, Play


@dataclass(frozen=True)
class Moves(Part):
    """A scene's own steps. A clicker sends these changes, unless a lecture holds the scene."""

    module = "teaching/moves.js"

    back: Change
    next: Change
    moment: str  # tells its steps apart
    play: Play | None  # as this one begins
    then: Change | None = None  # is sent once that has played
