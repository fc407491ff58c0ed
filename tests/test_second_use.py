"""Whatever is done, in whatever order, what a person made can be got back."""

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from tests.links import opened

BRIEF = settings(max_examples=12, stateful_step_count=12)


class Working(RuleBasedStateMachine):
    """A page whose state travels as texts, as it does between frames, beside a plain model of an
    undo history."""

    route, work = "", ()

    def __init__(self):
        super().__init__()
        self.texts = opened(self.route, {})[0].texts()
        self.past, self.future = [], []

    def made(self, texts):
        return [texts[name] for name in self.work]

    def after(self, texts, *changes):
        return opened(self.route, texts, changes)[0].texts()

    def do(self, *changes):
        before = self.made(self.texts)
        self.texts = self.after(self.texts, *changes)
        if self.made(self.texts) != before:
            self.past.append(before)
            self.future.clear()

    def act(self, name, *argument):
        self.do({"act": name, **({"with": argument[0]} if argument else {})})

    def step(self, action, source, target):
        now = self.made(self.texts)
        self.texts = self.after(self.texts, {"act": action})
        assert self.made(self.texts) == (source[-1] if source else now)
        if source:
            source.pop()
            target.append(now)

    @rule()
    def undo(self):
        self.step("undo", self.past, self.future)

    @rule()
    def redo(self):
        self.step("redo", self.future, self.past)

    @invariant()
    def all_that_was_made_can_be_got_back(self):
        texts = self.texts
        for earlier in reversed(self.past):
            texts = self.after(texts, {"act": "undo"})
            assert self.made(texts) == earlier


class Board(Working):
    route, work = "sperner", ("board", "scratch")

    @rule(x=st.sampled_from([0.2, 0.5, 0.8]), brush=st.sampled_from("BCD"))
    def stroke(self, x, brush):
        dot, line = ({"act": "paint", "with": [x, 0.3, x, y]} for y in (0.3, 0.6))
        self.do({"set": {"brush": brush}}, dot, line)

    @rule()
    def clear(self):
        self.act("clear")

    @rule()
    def swap(self):
        self.act("keep")

    @rule(change=st.sampled_from([{"d": "3"}, {"d": "2"}, {"coloring": "grid"}, {"seed": "5"}]))
    def look_elsewhere(self, change):
        before = self.made(self.texts)
        self.do({"set": change})
        assert self.made(self.texts) == before


class Labs(Working):
    route, work = "your-data", ("labs",)
    names = st.sampled_from(["data.csv", "ann.csv"])

    def count(self):
        return len(opened(self.route, self.texts)[0].labs)

    @rule(name=names, heads=st.integers(0, 9), readable=st.booleans())
    def upload(self, name, heads, readable):
        counts = {"coins": ["a"], "heads": [heads], "tosses": [9], "missing": [0], "notes": []}
        before = self.count()
        self.act("add", {"name": name, **(counts if readable else {"error": "torn"})})
        assert self.count() == before + 1

    @rule(name=names, how=st.sampled_from(["remove", "supersede"]))
    def take_away(self, name, how):
        self.act(how, name)


TestBoard, TestLabs = Board.TestCase, Labs.TestCase
TestBoard.settings = TestLabs.settings = BRIEF


def test_a_painting_is_shown_again_after_a_visit_to_the_cube():
    paint = {"act": "paint", "with": [0.2, 0.2, 0.7, 0.7]}
    flat, solid = {"set": {"d": "2"}}, {"set": {"d": "3"}}
    painted = opened("sperner", {}, [paint])[0]
    back = opened("sperner", painted.texts(), [solid, flat])[0]
    assert (back.coloring, back.board) == ("painted", painted.board)
