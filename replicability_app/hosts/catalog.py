"""Every page that a host serves."""

from functools import cache

from replicability_app.engine.scene import Scene
from replicability_app.lectures.editor.scene import EditorScene
from replicability_app.lectures.learn.scene import LearnScene
from replicability_app.lectures.player import LectureScene
from replicability_app.scenes import all_scenes

MENU = {
    "": {"home": "Start", "learn": "Learn"},
    "Explore": {"partition": "Partition", "list-rounding": "List rounding", "sperner": "Sperner"},
    "Go further": {
        "one-coin": "One coin",
        "lower-bound": "Lower bound",
        "certificates": "Certificates",
        "thresholds": "Thresholds",
        "queries": "Queries",
    },
    "Teach": {"lecture": "Lecture", "class": "Class", "editor": "Write a lecture"},
    "Plan": {"plan": "Plan an experiment", "costs": "Costs", "your-data": "Your data"},
}


@cache
def all_pages() -> dict[str, type[Scene]]:
    return {**all_scenes(), **{kind.name: kind for kind in (LectureScene, LearnScene, EditorScene)}}


def route_of(name: str) -> str:
    """Return a page's place under `/embed/`. Start has no route of its own in the app."""
    return "start" if name == "home" else name
