"""The guided lecture: each step is another page's scene, with a question laid over it."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Any, ClassVar, Self, cast

from replicability_app import text
from replicability_app.scenes.lecture_steps import STEPS, Step
from replicability_app.scenes.scene import Scene
from replicability_app.scenes.view import Heading, View
from replicability_app.settings import Integer, Switch

PROMPT = "Predict first. Then Next, or Page Down, reveals the answer."


class LectureScene(Scene):
    """Opens as a subclass that is the step's own scene too, so that every control stays free."""

    name = "lecture"
    guest: ClassVar[type[Scene]]

    step = Integer("Step", 1, len(STEPS), 1)
    reveal = Switch("Reveal the answer", False)

    @classmethod
    def opened(cls, texts: Mapping[str, str]) -> Scene:
        number, reveal = 1, False
        # A bad value gets its notice when the link's settings are applied.
        with suppress(ValueError):
            number = LectureScene.step.parse(texts.get("step", "1"))
        with suppress(ValueError):
            reveal = LectureScene.reveal.parse(texts.get("reveal", "0"))
        return _at(number, reveal)

    def settled(self) -> Self:
        fits = STEPS[self.step - 1].scene is self.guest
        return super().settled() if fits else cast(Self, _at(self.step, False))

    def act(self, action: str, argument: Any) -> Scene:
        """Within a step, only what the reveal sets changes: the class's own work stays."""
        revealed = STEPS[self.step - 1].revealed
        match action, self.reveal:
            case "next", False:
                return self.replace(reveal=True, **revealed)
            case "next", True:
                return _at(self.step + 1, False) if self.step < len(STEPS) else self
            case "back", True:
                asked = _at(self.step, False).values
                return self.replace(reveal=False, **{name: asked[name] for name in revealed})
            case "back", False:
                return _at(self.step - 1, True) if self.step > 1 else self
        return super().act(action, argument)

    def view(self) -> View:
        step, view = STEPS[self.step - 1], self.guest.view(self)
        view = replace(
            view,
            heading=Heading(f"{self.step} of {len(STEPS)}: {step.title}", step.question, True),
            buttons=[button for button in view.buttons if button.label not in step.withheld],
        )
        if self.reveal:
            return replace(view, verdict=self._answer(step, view))
        # A warning shows only once it is the class's own doing, such as a broken rule.
        warning = view.warning and self.texts() != _at(self.step, False).texts()
        return replace(
            view,
            verdict=view.verdict if warning else PROMPT,
            warning=warning,
            readouts=[
                replace(r, label=r.label.partition(" (")[0], text="?", alert=False)
                if r.name in step.hidden
                else r
                for r in view.readouts
            ],
            panels=[
                replace(p, title=p.title.partition(":")[0]) if step.hidden else p
                for p in view.panels
                if p.name not in step.hidden
            ],
        )

    def _answer(self, step: Step, view: View) -> str:
        """Fill in the answer. Where a hypothesis fails, the scene's own warning stands instead."""
        numbers = {n: text.count(v) if isinstance(v, int) else v for n, v in self.values.items()}
        try:
            answer = step.answer.format_map(
                numbers | dict(view.facts) | {r.name: r.shown for r in view.readouts}
            )
        except KeyError:  # the scene has been switched to a view without that readout
            return view.verdict
        return view.verdict if view.warning else answer


@cache
def _hosting(guest: type[Scene]) -> type[LectureScene]:
    return type(f"Lecture{guest.__name__}", (LectureScene, guest), {"guest": guest})


def _at(number: int, reveal: bool) -> LectureScene:
    step = STEPS[number - 1]
    settings = {**step.asked, **(step.revealed if reveal else {})}
    return _hosting(step.scene)(step=number, reveal=reveal, **settings).settled()
