"""Does a lecture name only what exists? A mistake gets its line, and the nearest match."""

from functools import lru_cache

from replicability_app.engine.comparing import compared
from replicability_app.engine.markup import FormulaError, markdown
from replicability_app.engine.settings import Number
from replicability_app.lectures.lecture import PLACEHOLDER, Lecture, LectureError, Step
from replicability_app.lectures.reading import SECTIONS, unknown
from replicability_app.lectures.staging import handles, numbers, parts, staged
from replicability_app.scenes import all_scenes

SHOWABLE = ("verdict", "warning")  # the scene's own sentence: always, or when a hypothesis fails


def check(lecture: Lecture) -> Lecture:
    if not lecture.steps:
        raise LectureError(0, "it has no steps; each begins with a line “## Its title”")
    for step in lecture.steps:
        if error := mistake(step):
            raise error
    return lecture


def mistake(step: Step) -> LectureError | None:
    if found := _mistake(step):
        part, offset, problem = found
        return LectureError(step.lines.get(part, step.lines.get("title", 0)) + offset, problem)
    return None


@lru_cache(maxsize=512)
def _mistake(step: Step) -> tuple[str, int, str] | None:
    """Return the part at fault, the line within it, and what is wrong."""
    return _in_settings(step) or _in_names(step) or _in_words(step)


def _in_settings(step: Step) -> tuple[str, int, str] | None:
    if step.scene and step.scene not in all_scenes():
        return "scene", 0, unknown("scene", step.scene, all_scenes())
    declared = all_scenes()[step.scene].declared() if step.scene else {}
    public = {name: setting for name, setting in declared.items() if not setting.private}
    for part, settings in [("scene", step.asked), ("reveal", step.reveal)]:
        for name, text in settings:
            if name in public:
                try:
                    public[name].parse(text)
                except ValueError as error:
                    return part, 0, f"{name} must be {error}, not “{text:.30}”"
            elif name != "v":
                return part, 0, unknown("setting", name, public)
    gliding = [name for name, _ in step.reveal if isinstance(public.get(name), Number)]
    if step.play and step.play not in gliding:
        return "play", 0, unknown("revealed slider", step.play, gliding)
    return None


def _in_names(step: Step) -> tuple[str, int, str] | None:
    if not (step.show or step.hide or step.omit or step.controls):
        return None
    scenes = [staged(step, revealed) for revealed in {False, bool(step.reveal)}]
    views = [compared(scene) for scene in scenes]
    readouts = [readout.name for view in views for readout in view.readouts]
    controls = [name for pair in zip(scenes, views, strict=True) for name in handles(*pair)]
    hidable = [name for view in views for name in parts(view)]
    for part, kind, known in [
        ("show", "readout", [*readouts, *SHOWABLE]),
        ("hide", "panel or layer", hidable),
        ("omit", "panel, layer or readout", [*hidable, *readouts]),
        ("controls", "control", controls),
    ]:
        for name in getattr(step, part):
            if name not in known:
                return part, 0, unknown(kind, name, known)
    return None


def _in_words(step: Step) -> tuple[str, int, str] | None:
    texts = [(name, getattr(step, name)) for name in SECTIONS]
    texts += [("ask", words) for choice in step.choices for words in (choice.text, choice.why)]
    for part, text in texts:
        if names := list(PLACEHOLDER.finditer(text)):
            scene = staged(step, part != "ask")
            known = numbers(scene, scene.view())
            for found in names:
                if found[1] not in known:
                    return (
                        part,
                        text.count("\n", 0, found.start()),
                        unknown("readout", found[1], known),
                    )
        try:
            markdown().render(PLACEHOLDER.sub("1", text))
        except FormulaError as error:
            return part, text.count("\n", 0, max(text.find(error.latex), 0)), str(error)
    return None
