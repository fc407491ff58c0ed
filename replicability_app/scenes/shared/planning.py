"""The way from a page with too few tosses to the page that says what they support."""

from urllib.parse import urlencode

from replicability_app.engine.view import Button

USELESS_EPSILON = 0.5  # the answer 1/2 is this close to every truth


def supported(value: float, symbol: str = "ε") -> str:
    """Finish a sentence whose subject is some tosses, given the accuracy that they support."""
    if value > USELESS_EPSILON:
        return f"only {symbol} = {value:g}, which is no better than answering 1/2"
    return f"{symbol} = {value:g}"


def plan_button(d: int, delta: float, tosses: int, method: str, bound: str = "hoeffding") -> Button:
    settings = {"d": d, "delta": delta, "tosses": tosses, "method": method, "bound": bound}
    return Button("plan", "Plan →", goes=f"plan?solve=epsilon&{urlencode(settings)}")
