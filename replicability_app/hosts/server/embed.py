"""A scene as a plain page, with none of Streamlit's front end."""

from replicability_app.hosts.catalog import info_of
from replicability_app.hosts.server import assets, markup
from replicability_app.hosts.server.network import sharing


def embed_page(name: str) -> str:
    """Its addresses are relative, so it works under any base path."""
    page, static = info_of(name), "../stage/static"
    data = markup.script_json({"page": page, "sharing": sharing()})
    return f"""{markup.opening(page.title)}
<style>{assets.style_sheet()}</style>
{markup.preloads(f"{static}/", assets.modules())}
<script type="module" src="{static}/embed.js"></script>
</head>
<body class="rx-plain">
<main data-embed><script type="application/json">{data}</script></main>
<noscript>This figure needs JavaScript.</noscript>
</body>
</html>"""
