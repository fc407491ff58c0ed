"""The `replicability` command."""

from replicability_app.cli.commands import main

__all__ = ["main"]
