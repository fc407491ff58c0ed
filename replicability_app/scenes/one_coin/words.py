"""What the page says."""

from replicability_app import text
from replicability_app.scenes.one_coin.model import SURE, Model


def verdict(model: Model, top: float, *, tied: bool) -> str:
    if model.epsilon >= 0.5:
        return (
            "The claim needs ε < 1/2. This algorithm still splits, but one that always "
            "answers 1/2 would now be accurate enough."
        )
    if tied:
        return (
            f"With {text.counted(model.tosses, 'toss', 'tosses')}, two outputs tie here, so "
            "neither has more than 1/2. Change n: the tie may move, but it never goes away."
        )
    if top >= SURE:
        return (
            "At this bias, one output has a chance of at least 95%. That is no cure, because "
            "the dips are still there: choose “a tie” to stand in one."
        )
    return (
        f"Labs split here: the likeliest output has a chance of {text.beside(100 * top, 95)}%. "
        "More tosses narrow the dips, but never lift their bottoms above 1/2."
    )
