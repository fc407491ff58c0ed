"""The guided lecture: each step holds another page's scene, and lays a question over it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Self

from replicability_app import text
from replicability_app.engine.scene import Scene
from replicability_app.engine.settings import Integer, Setting, Switch
from replicability_app.engine.view import Button, Heading, Lesson, Preset, View
from replicability_app.lectures.steps import STEPS, Step

PROMPT = "Predict first. Then Next, or Page Down, reveals the answer."
BACK = Button("back", "← Back", {"act": "back"})
NEXT = Button("next", "Next →", {"act": "next"}, primary=True)


class LectureScene(Scene):
    """Its link holds the guest's settings beside its own, so every control stays free."""

    name = "lecture"

    step = Integer("Step", 1, len(STEPS), 1)
    reveal = Switch("Reveal the answer", False)

    def __init__(self, step: int = 1, reveal: bool = False, guest: Scene | None = None) -> None:
        super().__init__(step=step, reveal=reveal)
        self.guest = guest or STEPS[step - 1].staged(reveal)
        self.values = {**self.guest.values, **self.values}

    @property
    def settings(self) -> Mapping[str, Setting[Any]]:
        return {**self.guest.settings, **self.declared()}

    @classmethod
    def opened(cls, texts: Mapping[str, str]) -> Self:
        number, reveal = 1, False
        # A bad value gets its notice when the link's settings are applied.
        with suppress(ValueError):
            number = cls.step.parse(texts.get("step", "1"))
        with suppress(ValueError):
            reveal = cls.reveal.parse(texts.get("reveal", "0"))
        return cls(number, reveal)

    def implied(self, texts: Mapping[str, str]) -> Mapping[str, str]:
        return self.guest.implied(texts)

    @classmethod
    def presets(cls) -> Sequence[Preset]:
        return [Preset(f"{n}. {step.title}", {"step": str(n)}) for n, step in enumerate(STEPS, 1)]

    def replace(self, **values: Any) -> Self:
        step, reveal = values.pop("step", self.step), values.pop("reveal", self.reveal)
        if step != self.step:
            return type(self)(step)
        return type(self)(step, reveal, self.guest.replace(**values))

    def settled(self) -> Self:
        return type(self)(self.step, self.reveal, self.guest.settled())

    def act(self, action: str, argument: Any) -> Self:
        """Within a step, only what the reveal sets changes: the class's own work stays."""
        step, at = STEPS[self.step - 1], type(self)
        match action, self.reveal:
            case "next", False:
                return self.replace(reveal=True, **step.revealed)
            case "next", True:
                return at(self.step + 1) if self.step < len(STEPS) else self
            case "back", True:
                asked = step.staged(False).values
                return self.replace(reveal=False, **{name: asked[name] for name in step.revealed})
            case "back", False:
                return at(self.step - 1, True) if self.step > 1 else self
        return at(self.step, self.reveal, self.guest.act(action, argument))

    def view(self) -> View:
        step, view = STEPS[self.step - 1], self.guest.view()
        view = replace(
            view,
            heading=Heading(f"{self.step} of {len(STEPS)}: {step.title}", step.question),
            lesson=Lesson(f"step-{self.step}-{self.guest.name}", BACK, NEXT),
            buttons=[button for button in view.buttons if button.name not in step.withheld],
            opening="",
        )
        if self.reveal:
            return replace(view, verdict=self._answer(step, view))
        # A warning shows only once it is the class's own doing, such as a broken rule.
        asked = step.staged(False).values
        warning = view.warning and any(
            value != asked[name] and not self.settings[name].local
            for name, value in self.guest.values.items()
        )
        return replace(
            view,
            verdict=view.verdict if warning else PROMPT,
            warning=warning,
            readouts=[
                replace(r, note="", text="?", alert=False) if r.name in step.hidden else r
                for r in view.readouts
            ],
            panels=[
                replace(p, finding="") if step.hidden else p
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
