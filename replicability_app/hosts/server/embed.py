"""A scene as a plain page, with none of Streamlit's front end."""

import html

from replicability_app import json_text
from replicability_app.engine.page import page_of
from replicability_app.engine.scene import Scene
from replicability_app.hosts.server import assets
from replicability_app.hosts.server.network import sharing


def embed_page(kind: type[Scene]) -> str:
    """Its addresses are relative, so it works under any base path."""
    page, static = page_of(kind), "../stage/static"
    data = json_text.write({"page": page, "sharing": sharing()}).decode().replace("<", "\\u003c")
    links = "".join(f'<link rel="modulepreload" href="{static}/{m}">' for m in assets.modules())
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{html.escape(page.title)}</title>
<link rel="icon" href="data:,">
<style>{assets.style_sheet()}</style>
{links}
<script type="module" src="{static}/embed.js"></script>
</head>
<body class="rx-plain">
<main data-embed><script type="application/json">{data}</script></main>
<noscript>This figure needs JavaScript.</noscript>
</body>
</html>"""
