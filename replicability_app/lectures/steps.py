"""The guided lecture, as data. Its order follows the paper's ideas."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from replicability_app.engine.scene import Scene
from replicability_app.scenes.certificates.scene import CertificatesScene
from replicability_app.scenes.costs.scene import CostsScene
from replicability_app.scenes.home.scene import HomeScene
from replicability_app.scenes.list_rounding.scene import ListRoundingScene
from replicability_app.scenes.lower_bound.scene import LowerBoundScene
from replicability_app.scenes.one_coin.scene import OneCoinScene
from replicability_app.scenes.partition.scene import PartitionScene
from replicability_app.scenes.queries.scene import QueriesScene
from replicability_app.scenes.sperner.scene import SpernerScene
from replicability_app.scenes.thresholds.scene import ThresholdsScene


@dataclass(frozen=True)
class Step:
    """`answer` is filled in from the scene's readouts and settings, as they are at the time. So it
    must stay true whatever is dragged. Links hold a step's number: add new steps at the end."""

    title: str
    scene: type[Scene]
    question: str
    answer: str
    asked: Mapping[str, Any] = field(default_factory=dict)  # settings while the class predicts
    revealed: Mapping[str, Any] = field(default_factory=dict)  # what the reveal then changes
    hidden: Sequence[str] = ()  # readouts and panels that would give the answer away
    withheld: Sequence[str] = ()  # buttons that would compete with the lecture's own

    def staged(self, reveal: bool) -> Scene:
        return self.scene(**{**self.asked, **(self.revealed if reveal else {})}).settled()


STEPS = (
    Step(
        "Same experiment",
        HomeScene,
        "200 labs toss the same two coins 3,506 times each. How many different answers "
        "do they report?",
        "Unrounded, {unrounded-outputs}. Rounding helps: the grid gives {grid-outputs} here, and "
        "the bricks {distinct-outputs}.",
        hidden=["unrounded-outputs", "grid-outputs", "distinct-outputs"],
    ),
    Step(
        "One coin",
        OneCoinScene,
        "This coin's bias is on a wall, so labs split. Does more data cure it? Say, a "
        "million tosses?",
        "No. With n = {tosses}, {unsure} of biases still give no output a 95% chance, and the "
        "highest dip goes down to {highest-dip}. More data only narrows the dips.",
        asked={"bias": 0.6},
        revealed={"tosses": 10**6},
    ),
    Step(
        "The grid's worst case",
        HomeScene,
        "For two coins, the grid can give four answers. How many can it give for ten coins?",
        "For {d} coins, 2ᵈ = {grid-list-size}: each coin can split the labs again. These 200 labs "
        "gave {grid-outputs} of them, and {distinct-outputs} on the bricks.",
        revealed={"d": 10, "round": 1},
    ),
    Step(
        "Shifting the rows",
        PartitionScene,
        "On the grid, a small box can meet four squares. Slide the rows: can any shift "
        "get down to two?",
        "No: the worst box here meets {most-cubes}. Shifting opens each crossing into two "
        "T-junctions, and three squares meet at a T.",
        asked={"shift": 0, "radius": 0.1},
        revealed={"shift": 0.5, "map": True},
        hidden=["degree"],
        withheld=["proof", "challenge", "build"],
    ),
    Step(
        "Bricks in space",
        PartitionScene,
        "In space, eight cubes of the grid meet at a corner. How few can it be, if we "
        "shift them well?",
        "In dimension {d} it is d+1 = {degree}, against the grid's {grid-cubes}, for any box of "
        "radius up to 1/(2d). This probe meets {cubes-met}.",
        revealed={"d": 3},
        hidden=["degree"],
        withheld=["proof", "challenge", "build"],
    ),
    Step(
        "Halving ε",
        ListRoundingScene,
        "At ε = 0.1 we toss each coin n = 3,506 times. Halve ε: what happens to the "
        " [list](#list), and to n?",
        "At ε = {epsilon}, the list holds up to {list-size} and n is {tosses}. Its length does not "
        "depend on ε, while the guaranteed n grows about fourfold each time ε is halved.",
        revealed={"epsilon": 0.05},
    ),
    Step(
        "A random bias",
        HomeScene,
        "At the worst bias, the bricks win by far. Who wins at a random bias?",
        "Here the grid gives {grid-outputs} and the bricks {distinct-outputs}. At random biases "
        "they do about equally well: the bricks' gain is in the worst case.",
        asked={"d": 10, "round": 1},
        revealed={"offset": "random"},
    ),
    Step(
        "Beating d+1",
        SpernerScene,
        "No color may touch opposite sides. Can you paint the square so that three "
        "colors never meet?",
        "No. Keep the rule, and the walk from door to door must get stuck where d+1 colors meet. "
        "Such points on this board: {meeting-points}.",
        revealed={"proof": True, "walk": SpernerScene.walk.high},
        hidden=["proof"],
        withheld=["show-proof", "hide-proof"],
    ),
    Step(
        "No shorter list",
        LowerBoundScene,
        "These three biases have three different likeliest outputs. What if we slide "
        "them together?",
        "As they merge, the total variation falls to 0: it is now {total-variation}. So a list of "
        "{d} needs chances that add up to {mass-needed} in one distribution, which is more than 1.",
        asked={"part": "merge", "ahead": True},
        revealed={"gap": 1e-5},
        hidden=["mass-needed", "least-bits", "overflow"],
        withheld=["merge", "next-step"],
    ),
    Step(
        "A shared certificate",
        CertificatesScene,
        "Each lab slides the walls by three random bits of its own. What if they all use "
        "the same bits?",
        "With one good r, labs probably agree. A wall cuts the ε₀-box for "
        "{bad-certificates} certificates here. Outputs seen now: {distinct-outputs}.",
        asked={"own": True},
        revealed={"own": False},
    ),
    Step(
        "Counting bits",
        CostsScene,
        "Two coins take 6 shared bits at δ = 0.05. How many bits for 100 coins?",
        "At d = {d}, the number of bits is ⌈log₂(d/δ)⌉ = {bits}. Doubling the coins adds one "
        "bit. This method pays far more in tosses.",
        asked={"d": 2, "others": True},
        revealed={"d": 100},
    ),
    Step(
        "Learning a box",
        ThresholdsScene,
        "200 labs learn 200 different boxes. How many are left if we round the learner's "
        "two averages?",
        "Seen now: {distinct-outputs}. Rounded on the bricks, the averages very likely take one "
        "of at most d+1 values, and the box follows from them.",
        asked={"method": "none", "nu": 0.06},
        revealed={"method": "list"},
    ),
    Step(
        "The price of adaptivity",
        QueriesScene,
        "One query splits the labs in two. Into how many groups do four queries split them, "
        "asked all at once, and asked one by one?",
        "Seen with d = {d}: {non-adaptive-transcripts} at once, {adaptive-transcripts} one by "
        "one. The bounds are d+1 and 2ᵈ, and whether 2ᵈ is needed is open.",
        asked={"d": 1},
        revealed={"d": 4},
    ),
)
