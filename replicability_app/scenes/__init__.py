"""One scene a page: typed settings, core calls, then figures and readouts. Pure; no Streamlit."""

import importlib
import pkgutil
from functools import cache

from replicability_app.scenes.scene import Scene


@cache
def all_scenes() -> dict[str, type[Scene]]:
    """Find the scenes of this package by name, so that a new one needs no registering."""
    names = (f"{__name__}.{module.name}" for module in pkgutil.iter_modules(__path__))
    return {
        member.name: member
        for module in map(importlib.import_module, names)
        for member in vars(module).values()
        if isinstance(member, type) and issubclass(member, Scene) and hasattr(member, "name")
    }
