"""Scenes that are worth pinning."""

from collections.abc import Mapping
from typing import Any, Self


class Comparable:
    """Its main picture shows all that its settings change, so two of them compare well."""

    def on_scale_with(self, other: Self) -> Mapping[str, Any]:
        """Return the changes that frame this scene's picture to match that of other settings."""
        return {}
