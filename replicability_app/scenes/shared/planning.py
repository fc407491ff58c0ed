"""The way from a page with too few tosses to the page that says what they support."""

from urllib.parse import urlencode

from replicability_app.engine.view import Button


def plan_button(d: int, delta: float, tosses: int, method: str, bound: str = "hoeffding") -> Button:
    settings = {"d": d, "delta": delta, "tosses": tosses, "method": method, "bound": bound}
    return Button("plan", "Plan →", goes=f"plan?solve=epsilon&{urlencode(settings)}")
