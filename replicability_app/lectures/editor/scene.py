"""Writing a lecture without typing its format. The draft is the file, kept in the browser."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any, Self

from replicability_app.engine.links import LINK_VERSION, resolve
from replicability_app.engine.page import page_of
from replicability_app.engine.scene import Scene
from replicability_app.engine.settings import Integer, Switch
from replicability_app.engine.view import Button, Field, Form, Lesson, Stop, View
from replicability_app.lectures import showing
from replicability_app.lectures.checking import mistake
from replicability_app.lectures.editor import form
from replicability_app.lectures.host_scene import FILE_TYPES, HostScene, Kept, file_text
from replicability_app.lectures.lecture import MAX_BYTES, MAX_STEPS, Lecture, Settings, Step
from replicability_app.lectures.player import LectureScene
from replicability_app.lectures.reading import read
from replicability_app.lectures.staging import Slide, differences, staged
from replicability_app.lectures.writing import MAX_PACKED, packed, write
from replicability_app.scenes import all_scenes

EMPTY = Step(
    "No steps yet",
    ask="Open any page, such as [Partition](/partition), set up a picture, and press "
    "**Add to my lecture**. Or add a slide of text here.",
)


class Draft(Kept):
    made = True

    def parse(self, text: str) -> str:
        read(super().parse(text))
        return text


class EditorScene(HostScene):
    name = "editor"
    lasting = True

    at = Integer("The step being edited", 1, MAX_STEPS, 1)
    reveal = Switch("Preview the answer", False)
    draft = Draft("The draft", write(Lecture("My lecture", ())))
    before = Draft("The draft before a step or all of it was last thrown out", "")
    edition = Kept("The scene that the step had", "")

    @cached_property
    def lecture(self) -> Lecture:
        return read(self.draft)

    @property
    def current(self) -> Step:
        steps = self.lecture.steps
        return steps[min(self.at, len(steps)) - 1] if steps else EMPTY

    @classmethod
    def opened(cls, texts: Mapping[str, str]) -> Self:
        scene = cls.stated(texts)
        return scene._showing(scene.at, scene.reveal)

    def outdated(self, texts: Mapping[str, str]) -> bool:
        return texts.get("edition", "") != self.edition

    def _showing(self, at: int, reveal: bool = False) -> Self:
        moved = self.replace(at=max(1, min(at, len(self.lecture.steps))), reveal=reveal)
        return moved.holding(staged(moved.current, reveal), edition=moved.current.scene)

    def _with(self, steps: list[Step], **own: Any) -> Self:
        draft = write(replace(self.lecture, steps=tuple(steps)))
        read(draft)  # past a limit, this says which
        return self.replace(draft=draft, **own)

    def _rewritten(self, step: Step, at: int) -> Self:
        return self._with([step if n == at else s for n, s in enumerate(self.lecture.steps, 1)])

    def act(self, action: str, argument: Any) -> Self:
        steps, at, step = list(self.lecture.steps), self.at, self.current
        match action, argument:
            case "edit", {"field": "lecture", "text": str(text)}:
                return self.replace(draft=write(replace(self.lecture, title=text)))
            case "edit", {"field": str(name), "text": str(text), "of": int(of)} if (
                0 < of <= len(steps)
            ):
                return self._rewritten(form.edited(steps[of - 1], name, text), of)
            case "add-scene", {"scene": str(name), "values": dict(values)} if name in all_scenes():
                return self._with([*steps, _step_from(name, values)])._showing(len(steps) + 1)
            case "add-slide", _:
                return self._with([*steps[:at], Step("New slide"), *steps[at:]])._showing(at + 1)
            case "go", int(number):
                return self._showing(number)
            case "preview", bool(reveal):
                return self._showing(at, reveal)
            case "move", -1 | 1 if 0 < at + argument <= len(steps):
                steps.insert(at - 1 + argument, steps.pop(at - 1))
                return self._with(steps, at=at + argument)
            case "move", _:
                return self
            case "remove", _:
                return self._with([*steps[: at - 1], *steps[at:]], before=self.draft)._showing(at)
            case "new", _:
                return self._with([], before=self.draft)._showing(1)
            case "open", _:
                return self.replace(
                    draft=write(read(file_text(argument))), before=self.draft
                )._showing(1)
            case "restore", _ if self.before:
                return self.replace(draft=self.before, before=self.draft)._showing(at)
            case "use-asked", _ if steps:
                return self._rewritten(replace(step, asked=_as_link(self.guest)), at)._showing(at)
            case "use-revealed", _ if steps:
                changes = tuple(differences(self.guest, staged(step, False)).items())
                play = step.play if step.play in dict(changes) else ""
                return self._rewritten(replace(step, reveal=changes, play=play), at)._showing(
                    at, True
                )
        return super().act(action, argument)

    def view(self) -> View:
        step, error = self.current, mistake(self.current)
        revealed = self.reveal and step.asks
        view = showing.shown(step, self.guest, step.title, revealed, LectureScene.prompt)
        lesson = Lesson(
            self.lecture.title,
            f"step-{self.at}",
            revealed,
            options=[replace(o, change=None) for o in showing.options(step, revealed, 0)],
        )
        status = f"Not yet right: {error.problem}" if error else ""
        if not error and differences(self.guest, staged(step, self.reveal)):
            status = "The scene has been changed. Use it as asked or as revealed, to keep that."
        fields = [Field("lecture", "Title of the lecture", self.lecture.title)]
        if self.lecture.steps:
            fields += form.fields(step, self.guest)
        stops = [
            Stop(f"{n}. {each.title}", {"act": "go", "with": n}, n == self.at, False)
            for n, each in enumerate(self.lecture.steps, 1)
        ]
        sheet = Form("edit", self.at, "add-scene", stops, self._buttons(), fields, status)
        return replace(view, lesson=lesson, form=sheet)

    def _buttons(self) -> list[list[Button]]:
        name = "-".join(re.findall(r"\w+", self.lecture.title.lower())) or "lecture"
        link = packed(self.lecture)
        whole = [
            Button("save-file", "Save the file", saves=(f"{name}.md", self.draft), primary=True),
            Button("open-file", "Open a file", {"act": "open"}, opens=(FILE_TYPES, MAX_BYTES)),
            Button("add-slide", "Add a slide", {"act": "add-slide"}),
            Button("new-lecture", "Start anew", {"act": "new"}),
        ]
        if self.lecture.steps and len(link) <= MAX_PACKED:
            whole.append(Button("as-link", "Open as a link", goes=f"lecture?lecture={link}"))
        if self.before:
            whole.append(Button("restore", "Bring back", {"act": "restore"}))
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
        if not isinstance(self.guest, Slide):
            states += [
                Button("use-asked", "Use as asked", {"act": "use-asked"}),
                Button("use-revealed", "Use as revealed", {"act": "use-revealed"}),
            ]
        return [whole, one, states] if self.lecture.steps else [whole]


def _step_from(name: str, values: Mapping[Any, Any]) -> Step:
    kind = all_scenes()[name]
    scene, _ = resolve(kind, {str(key): str(text) for key, text in values.items()})
    return Step(page_of(kind).title, scene=name, asked=_as_link(scene))


def _as_link(scene: Scene) -> Settings:
    """Every setting goes in, so that a new default never changes a saved lecture."""
    public = [pair for pair in scene.texts().items() if not scene.settings[pair[0]].private]
    return (*public, ("v", LINK_VERSION))
