"""A folder a page: its scene, model, panels and words. Pure, with no host."""

import importlib
import pkgutil
from functools import cache
from typing import Any

from replicability_app.engine.scene import Scene


@cache
def all_scenes() -> dict[str, type[Scene[Any]]]:
    """Find the scenes of this package by name, so that a new one needs no registering."""
    folders = (folder.name for folder in pkgutil.iter_modules(__path__) if folder.name != "shared")
    return {
        member.name: member
        for folder in folders
        for member in vars(importlib.import_module(f"{__name__}.{folder}.scene")).values()
        if isinstance(member, type) and issubclass(member, Scene) and hasattr(member, "name")
    }
