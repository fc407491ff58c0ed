"""What the page says."""

from replicability_app import text
from replicability_app.drawing.marks import Floats
from replicability_app.scenes.home.model import LABS, Model


def verdict(model: Model, grid_size: int, strays: int) -> str:
    left = f" {text.counted(strays, 'run')} missed a list, which δ allows." if strays else ""
    if model.offset != "hardest":
        return (
            "Away from the hardest bias, a grid can do as well as bricks: "
            f"their gain is in the worst case.{left}"
        )
    if model.d == 1:
        return f"With one coin, the grid and the bricks are the same: a wall has two sides.{left}"
    return (
        f"Each rounding is shown at its own hardest bias. There the grid's list has "
        f"{text.count(grid_size)} answers, and the secluded partition's only {model.d + 1}.{left}"
    )


def code(model: Model, offset: Floats) -> str:
    return f"""\
import numpy as np
from replicability_core import ListRounding, coins

grid = ListRounding({model.d}, epsilon={model.epsilon}, block_size=1)
secluded = ListRounding({model.d}, epsilon={model.epsilon})
n = coins.sample_size(secluded, delta={model.delta})
print("tosses", n)
for name, rounding in [("grid-outputs", grid), ("distinct-outputs", secluded)]:
    bias = np.clip(coins.hardest_bias(rounding) + {offset.tolist() if offset.any() else 0}, 0, 1)
    runs = coins.simulate(rounding, bias, tosses=n, runs={LABS}, rng={model.seed})
    print(name, len(np.unique(runs.outputs, axis=0)))"""
