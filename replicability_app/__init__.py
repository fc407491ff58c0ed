"""The app around `replicability_core`. Only `plot`, `widget`, its command, routes and links are
public."""

from importlib import import_module
from typing import Any


def widget(route: str, **settings: Any) -> Any:
    """Return a page of the app as a live notebook widget. It needs the extra ``notebook``.

    Parameters
    ----------
    route : str
        Such as "list-rounding", or "start".
    **settings
        As in the page's links, such as ``d=3``.

    Returns
    -------
    anywidget.AnyWidget
        Its `settings` and `readouts` are dictionaries that follow the sliders. Assigning to
        `settings` changes those that are named, and moves the picture.
    """
    try:
        import_module("anywidget")
    except ImportError:
        raise ImportError('widgets need an extra: pip install ".[notebook]"') from None
    return import_module("replicability_app.hosts.notebook").StageWidget(route, settings)
