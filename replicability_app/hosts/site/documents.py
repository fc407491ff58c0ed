"""The site's HTML. Every address in it is relative, so the site works under any path."""

import html
from collections.abc import Callable

from replicability_app.hosts.catalog import info_of, menu
from replicability_app.hosts.server import assets, markup


def path_of(name: str) -> str:
    return "" if name == "home" else f"{name}/"


def navigation(address_of: Callable[[str], str]) -> str:
    def links(pages: dict[str, str]) -> str:
        return "".join(f'<a href="{address_of(name)}">{title}</a>' for name, title in pages.items())

    groups = (
        f'<details name="menu"><summary>{group}</summary><div>{links(pages)}</div></details>'
        if group
        else links(pages)
        for group, pages in menu().items()
    )
    return f'<nav class="rx rx-menu" aria-label="Pages">{"".join(groups)}</nav>'


def document(name: str, path: str, build: dict[str, object]) -> str:
    """`path` is the page's folder in the site, and `build` what `web/site/folder.js` is told."""
    page, root = info_of(name), "../" * path.count("/") or "./"
    folder, embedded = f"{root}{build['assets']}", path.startswith("embed/")
    data = markup.script_json({**build, "root": root, "embedded": embedded})
    return f"""{markup.opening(page.title)}
<link rel="stylesheet" href="{folder}style.css">
<link rel="preload" href="{folder}pages/{name}.json" as="fetch" crossorigin>
{markup.preloads(folder, assets.modules())}
<script type="application/json" id="build">{data}</script>
<script type="module" src="{folder}site/folder.js"></script>
<script>
addEventListener("load", function () {{ document.body.className += " rx-loaded"; }});
</script>
<noscript><style>.rx-still > :not(header) {{ display: block !important; }}</style></noscript>
</head>
<body class="rx-plain{"" if embedded else " rx-site"}">
{"" if embedded else navigation(lambda each: root + path_of(each))}
<main>
<div class="rx rx-still" data-region="still">
<header><h1>{html.escape(page.title)}</h1>{page.intro}</header>
<p>This picture cannot move here: that needs JavaScript, a browser from 2023 or later,
and a host that serves .js files as JavaScript.</p>
<img src="{folder}pages/{name}.svg" alt="The page's opening picture" loading="lazy">
</div>
</main>
</body>
</html>
"""
