"""The two offers under a page's controls: to pin, and to take the last page's settings along."""

from collections.abc import Sequence
from dataclasses import dataclass

from replicability_app.engine.page import Page
from replicability_app.engine.settings import SYMBOLS
from replicability_app.engine.view import Button, Part

_PORTABLE = ("d", "epsilon", "delta")


@dataclass(frozen=True)
class Portable:
    """A setting that can be taken along to another page."""

    name: str
    symbol: str
    text: str
    usual: str
    low: float
    high: float


@dataclass(frozen=True)
class Offers(Part):
    module = "stage/offers.js"

    pin: Button | None
    portable: Sequence[Portable]


def offers(page: Page, pin: Button | None) -> Offers:
    return Offers(pin, [_portable(page, name) for name in _PORTABLE if name in page.settings])


def _portable(page: Page, name: str) -> Portable:
    setting, widget = page.settings[name], page.settings[name].widget
    text, usual = setting.format(page.values[name]), setting.default_text
    return Portable(name, SYMBOLS[name], text, usual, widget.low, widget.high)
