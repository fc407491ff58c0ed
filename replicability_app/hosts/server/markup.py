"""The HTML that an embed, a phone's page and a page of the site have in common."""

import html
from collections.abc import Sequence

from replicability_app import json_text


def opening(title: str) -> str:
    """Start a document, and leave its head open."""
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{html.escape(title)}</title>
<link rel="icon" href="data:,">"""


def preloads(folder: str, modules: Sequence[str]) -> str:
    """`folder` is where the modules are served, with its last slash."""
    return "".join(f'<link rel="modulepreload" href="{folder}{m}">' for m in modules)


def script_json(message: object) -> str:
    """Write JSON that cannot end the script element around it."""
    return json_text.write(message).decode().replace("<", "\\u003c")
