"""Where one viewer is in a deck, and what they have dragged. Every move is `Position.at`."""

from collections.abc import Mapping
from dataclasses import dataclass

from replicability_app.engine.links import assigned
from replicability_app.engine.page import Page
from replicability_app.teaching.lectures.deck import Click, Deck
from replicability_app.teaching.lectures.staging import differences


@dataclass(frozen=True)
class Position:
    deck: Deck
    index: int
    scene: Page  # as the viewer has it
    left: Mapping[str, Mapping[str, str]]  # by step, the settings that they changed before leaving

    @classmethod
    def entering(cls, deck: Deck, index: int, left: Mapping[str, Mapping[str, str]]) -> "Position":
        """Come to a step from elsewhere. It is as it was left."""
        step = deck.clicks[index].step
        first = deck.find(step)
        scene = deck.clicks[first].picture.written
        scene = assigned(scene, left[step], []) if step in left else scene
        return cls(deck, first, scene, left).at(index)

    @property
    def click(self) -> Click:
        return self.deck.clicks[self.index]

    @property
    def outcome(self) -> "Position | None":
        """The position with the step's answer revealed, if the deck has one."""
        step = self.click.step
        return self.at(self.deck.steps[step][-1]) if self.deck.last_of(step).answer else None

    def at(self, index: int) -> "Position":
        index = max(0, min(index, len(self.deck.clicks) - 1))
        if index == self.index:
            return self
        step, target = self.click.step, self.deck.clicks[index]
        if target.step != step:
            start = self.at(self.deck.find(step))
            left = {**self.left, step: differences(start.scene, start.click.picture.written)}
            return self.entering(self.deck, index, {name: d for name, d in left.items() if d})
        # Change only what the clicks between set, and leave whatever else was dragged.
        here, there = self.click.picture, target.picture
        fewer, more = sorted([here.moves, there.moves], key=len)
        named = {name for settings in more[len(fewer) :] for name, _ in settings}
        named |= differences(there.written, here.written).keys()
        texts = {name: text for name, text in there.written.texts().items() if name in named}
        return Position(self.deck, index, assigned(self.scene, texts, []), self.left)
