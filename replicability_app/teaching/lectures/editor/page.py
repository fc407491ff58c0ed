"""Writing a lecture without typing its format. The draft is the file, kept in the browser."""

import re
import zlib
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, Self

from replicability_app.engine.actions import action
from replicability_app.engine.history import History
from replicability_app.engine.links import resolve
from replicability_app.engine.migration import LINK_VERSION
from replicability_app.engine.page import Page
from replicability_app.engine.scene import Menu
from replicability_app.engine.settings import Integer, Switch
from replicability_app.engine.view import Button, View
from replicability_app.teaching.explorables import explorables
from replicability_app.teaching.lectures import judging, shelf, showing, wording
from replicability_app.teaching.lectures.checking import mistakes
from replicability_app.teaching.lectures.editor import form
from replicability_app.teaching.lectures.lecture import (
    MAX_BYTES,
    MAX_STEPS,
    Lecture,
    QuizOption,
    Settings,
    Step,
)
from replicability_app.teaching.lectures.page import LecturePage
from replicability_app.teaching.lectures.parts import Field, Form, Lesson, Stop
from replicability_app.teaching.lectures.prose import passages
from replicability_app.teaching.lectures.reading import read
from replicability_app.teaching.lectures.staging import Slide, differences, numbers, staged
from replicability_app.teaching.lectures.step_page import (
    FILE_TYPES,
    StepPage,
    StoredText,
    file_text,
)
from replicability_app.teaching.lectures.writing import MAX_PACKED, packed, write

EMPTY = Step(
    "No steps yet",
    ask="Open any page, such as [Partition](/partition), set up a picture, and choose "
    "**Share › Add to my lecture**. Or add a slide of text here.",
)


EXAMPLE = Lecture(
    "My lecture",
    (
        Step(
            "An example: shifting the rows",
            scene="partition",
            asked=(("shift", "0"), ("radius", "0.1")),
            reveal=(("shift", "0.5"),),
            play="shift",
            ask="Slide the rows. How few squares can the worst probe meet?",
            choices=(
                QuizOption("Two", why="Three squares touch at every T."),
                QuizOption("Three", True),
            ),
            answer="It meets {{most-cubes}}.",
        ),
    ),
)


class Draft(StoredText):
    kept = True

    def parse(self, text: str) -> str:
        read(super().parse(text))
        return text


class EditorPage(StepPage):
    name, menu = "editor", Menu("Teach", "Write a lecture", 42)
    persistent = True

    at = Integer("The step being edited", 1, MAX_STEPS, 1)
    reveal = Switch("Preview the answer", False)
    draft = Draft("The draft", write(EXAMPLE))
    edits = History(work=("draft",), context=("at",))
    before = Draft("A draft that an earlier release kept for Bring back", "", automatic=True)
    saved = StoredText("A checksum of the draft when it was last saved as a file", kept=True)
    edition = StoredText("The scene that the step had")

    @cached_property
    def lecture(self) -> Lecture:
        return read(self.draft)

    @property
    def current(self) -> Step:
        steps = self.lecture.steps
        return steps[min(self.at, len(steps)) - 1] if steps else EMPTY

    def opened(self, texts: Mapping[str, str]) -> Self:
        page = self.with_own(texts)
        return page._showing(page.at, page.reveal)

    def normalized(self) -> Self:
        """The draft may have been replaced, by another tab or a preset."""
        page, edits = self, type(self).edits
        if self.before:
            page = edits.recorded(self.replace(draft=self.before)).replace(
                draft=self.draft, before=""
            )
        if page.inner.name != staged(page.current, False).name or page.at > max(
            len(page._steps), 1
        ):
            page = page._showing(page.at)
        return super(EditorPage, page).normalized()

    def requested(self, texts: Mapping[str, str]) -> Mapping[str, str]:
        """Settings that were meant for another step's scene are dropped."""
        return super().requested(texts) if texts.get("edition", "") == self.edition else {}

    def _showing(self, at: int, reveal: bool = False) -> Self:
        moved = self.replace(at=max(1, min(at, len(self.lecture.steps))), reveal=reveal)
        return moved.holding(staged(moved.current, reveal), edition=moved.current.scene)

    def _with(self, steps: list[Step], **own: Any) -> Self:
        draft = write(replace(self.lecture, steps=tuple(steps)))
        read(draft)  # past a limit, this says which
        return self.replace(draft=draft, **own)

    def _rewritten(self, step: Step, at: int) -> Self:
        return self._with([step if n == at else s for n, s in enumerate(self.lecture.steps, 1)])

    @property
    def _steps(self) -> list[Step]:
        return list(self.lecture.steps)

    @action("edit")
    def edit(self, edit: dict[str, Any]) -> Self:
        match edit:
            case {"field": "lecture", "text": str(text)}:
                return self._typed(
                    self.replace(draft=write(replace(self.lecture, title=text))), "title"
                )
            case {"field": str(name), "text": str(text), "of": int(of)} if (
                0 < of <= len(self._steps)
            ):
                return self._typed(
                    self._rewritten(form.edited(self._steps[of - 1], name, text), of),
                    f"{of} {name}",
                )
        raise ValueError("that step is gone")

    @action("add-scene")
    def add_scene(self, sent: dict[str, Any]) -> Self:
        match sent:
            case {"scene": str(name), "values": dict(values)} if name in explorables():
                own = (
                    [] if self.lecture == EXAMPLE else self._steps
                )  # an untouched example gives way
                steps = [*own, _step_from(name, values)]
                return self._with(steps)._showing(len(steps))
        raise ValueError("there is no such scene")

    @action("add-slide")
    def add_slide(self) -> Self:
        steps, at = self._steps, self.at
        return self._with([*steps[:at], Step("New slide"), *steps[at:]])._showing(at + 1)

    @action("go")
    def go(self, number: int) -> Self:
        return self._showing(number)

    @action("preview")
    def preview(self, revealed: bool) -> Self:
        return self._showing(self.at, revealed)

    @action("move")
    def move(self, by: int) -> Self:
        steps, at = self._steps, self.at
        if not 0 < at + by <= len(steps):
            return self
        steps.insert(at - 1 + by, steps.pop(at - 1))
        return self._with(steps, at=at + by)

    @action("remove")
    def remove(self) -> Self:
        steps, at = self._steps, self.at
        return self._with([*steps[: at - 1], *steps[at:]])._showing(at)

    @action("new")
    def start_anew(self) -> Self:
        return self._with([])._showing(1)

    @action("open")
    def open_file(self, encoded: str) -> Self:
        return self.replace(draft=write(read(file_text(encoded)))).note_saved()._showing(1)

    @action("copy-paper")
    def copy_paper(self) -> Self:
        return self.replace(draft=write(shelf.built_in("paper")))._showing(1)

    def _typed(self, changed: Self, field: str) -> Self:
        """A run of typing in one field is undone at once, and so is a run of deleting. Nothing
        else is merged, so the history always keeps the fullest text."""
        grew, shrank = _extends(changed.draft, self.draft), _extends(self.draft, changed.draft)
        gesture = f"typing {field}" if grew else f"deleting {field}" if shrank else ""
        return type(self).edits.recorded(changed, gesture)

    @action("undo-edit")
    def undo(self) -> Self:
        return self._stepped(-1)

    @action("redo-edit")
    def redo(self) -> Self:
        return self._stepped(1)

    def _stepped(self, by: int) -> Self:
        """Show the step that has come back."""
        page = type(self).edits.stepped(self, by)
        back = (n for n, step in enumerate(page._steps, 1) if step not in self.lecture.steps)
        return page._showing(next(back, page.at))

    @property
    def _checksum(self) -> str:
        return f"{zlib.crc32(self.draft.encode(errors='replace')):x}"

    @action("saved")
    def note_saved(self) -> Self:
        return self.replace(saved=self._checksum)

    @action("choice")
    def change_choice(self, change: str, index: int) -> Self:
        return self._rewritten(form.with_choice(self.current, change, index), self.at)

    def _template(self) -> str:
        """Return the file with a gap for each text that can be typed now."""
        steps = [form.with_gaps(s) if n == self.at else s for n, s in enumerate(self._steps, 1)]
        return write(replace(self.lecture, title=form.GAP.format("lecture"), steps=tuple(steps)))

    @action("use-asked")
    def use_as_asked(self) -> Self:
        step = replace(self.current, asked=_as_link(self.inner))
        return self._rewritten(step, self.at)._showing(self.at)

    @action("use-revealed")
    def use_as_revealed(self) -> Self:
        step = self.current
        changes = differences(self.inner, staged(step, False))
        step = replace(step, reveal=tuple(changes.items()), play=step.play * (step.play in changes))
        return self._rewritten(step, self.at)._showing(self.at, True)

    def view(self) -> View:
        step, errors = self.current, mistakes(self.current)
        revealed = self.reveal and step.asks
        view = showing.shown(
            step, self.inner, f"step-{self.at}", step.heading, revealed, LecturePage.prompt
        )
        known = numbers(self.inner, view)
        prose = passages(self.lecture)[min(self.at, len(self._steps)) - 1]
        right = judging.right_choices(step, self.inner) if revealed else ()
        lesson = Lesson(
            self.lecture.title,
            f"step-{self.at}",
            revealed,
            options=[replace(o, change=None) for o in showing.options(step, right, 0)],
            paragraphs=[wording.paragraph(step, each, known) for each in prose],
            line=-1,
        )
        status = " ".join(f"Not yet right: {error.problem}." for error in errors)
        if not errors and differences(self.inner, staged(step, self.reveal)):
            status = "The scene has been changed. Use it as asked or as revealed, to keep that."
        fields = [Field("lecture", "Title of the lecture", self.lecture.title)]
        if self.lecture.steps:
            fields += form.fields(step, self.inner)
        stops = [
            Stop(f"{n}. {each.heading}", {"act": "go", "with": n}, n == self.at, False)
            for n, each in enumerate(self.lecture.steps, 1)
        ]
        if self.saved != self._checksum and self.lecture != EXAMPLE and self.lecture.steps:
            status = f"{status} Not saved as a file yet: a browser may clear its storage.".strip()
        sheet = Form(
            "edit", self.at, "add-scene", stops, self._buttons(), fields, status, self._template()
        )
        return view.with_parts(lesson, sheet)

    def _buttons(self) -> list[list[Button]]:
        name = "-".join(re.findall(r"\w+", self.lecture.title.lower())) or "lecture"
        link, can = packed(self.lecture), partial(type(self).edits.can_step, self)
        whole = [
            Button(
                "save-file",
                "Save the file",
                {"act": "saved"},
                saves=(f"{name}.md", self.draft),
                primary=True,
            ),
            Button("open-file", "Open a file", {"act": "open"}, opens=(FILE_TYPES, MAX_BYTES)),
            Button("add-slide", "Add a slide", {"act": "add-slide"}),
            Button("new-lecture", "Start anew", {"act": "new"}),
            Button("copy-paper", "Copy the paper", {"act": "copy-paper"}),
            Button("undo-edit", "Undo", {"act": "undo-edit"}, disabled=not can(-1)),
            Button("redo-edit", "Redo", {"act": "redo-edit"}, disabled=not can(1)),
        ]
        if self.lecture.steps and len(link) <= MAX_PACKED:
            whole.append(Button("as-link", "Open as a link", goes=f"lecture?lecture={link}"))
        one = [
            Button("move-up", "↑ Earlier", {"act": "move", "with": -1}),
            Button("move-down", "↓ Later", {"act": "move", "with": 1}),
            Button("remove-step", "Remove", {"act": "remove"}),
        ]
        states = [
            Button(
                "see-asked", "See asked", {"act": "preview", "with": False}, primary=not self.reveal
            ),
            Button(
                "see-revealed",
                "See revealed",
                {"act": "preview", "with": True},
                primary=self.reveal,
            ),
        ]
        if not isinstance(self.scene, Slide):
            states += [
                Button("use-asked", "Use as asked", {"act": "use-asked"}),
                Button("use-revealed", "Use as revealed", {"act": "use-revealed"}),
            ]
        return [whole, one, states] if self.lecture.steps else [whole]


def _extends(longer: str, shorter: str) -> bool:
    """Whether one text is the other with something put in at one place."""
    pairs = enumerate(zip(longer, shorter, strict=False))
    same = next((i for i, (a, b) in pairs if a != b), min(len(longer), len(shorter)))
    return longer[same:].endswith(shorter[same:])


def _step_from(name: str, values: Mapping[Any, Any]) -> Step:
    kind = explorables()[name]
    scene, _ = resolve(kind, {str(key): str(text) for key, text in values.items()})
    return Step(kind.info().title, scene=name, asked=_as_link(scene))


def _as_link(scene: Page) -> Settings:
    """Every setting goes in, so that a new default never changes a saved lecture."""
    left_out = {name for name, each in scene.settings.items() if each.private or each.automatic}
    public = [pair for pair in scene.texts().items() if pair[0] not in left_out]
    return (*public, ("v", LINK_VERSION))
