"""A site as one HTML file, which opens from a disk with no network."""

import base64
import gzip
import html
from pathlib import Path

from replicability_app import json_text
from replicability_app.hosts import bundle
from replicability_app.hosts.catalog import all_pages, info_of, route_of
from replicability_app.hosts.server import assets, markup
from replicability_app.hosts.site import documents
from replicability_app.hosts.site.gathering import RUNTIME, files_in, notices

MAX_BYTES = 18_000_000  # so that, encoded for mail, it stays under the usual 25 MB
_MARK = '<meta name="generator" content="Replicability Explorer">'
_ARCHIVES = ("library.zip", "packages.zip")


def require_ours(out: Path) -> None:
    """Only an earlier build is replaced."""
    if out.exists():
        with out.open("rb") as file:
            if _MARK.encode() not in file.read(4000):
                raise ValueError(
                    f"{out} is there, and this command did not write it; name another file"
                )


def write(work: Path, numpy: Path, out: Path, front: str, title: str) -> int:
    """`front` is the page that it opens on, and `title` its lecture's. Return the size."""
    data = _document(work, front, title or info_of(front).title, notices(numpy)).encode()
    if len(data) > MAX_BYTES:
        raise ValueError(
            f"it would have {len(data) / 1e6:.1f} MB; leave out images, or write a folder"
        )
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_bytes(data)
    return len(data)


def _packed(data: bytes) -> str:
    return base64.b64encode(gzip.compress(data, mtime=0)).decode()


def _document(work: Path, front: str, title: str, licenses: str) -> str:
    """The stage comes first, so that it draws while the browser is still reading Python."""
    folder = work / "assets"
    stage = {
        path.as_posix(): bundle.as_loaded(folder / path)
        for path in files_in(folder)
        if path.name not in (*_ARCHIVES, "style.css")
    }
    python = {name: work / "pyodide" / source for source, name in RUNTIME.items()}
    python |= {name: folder / name for name in _ARCHIVES}
    blocks = "".join(
        f'<script type="text/plain" data-file="{name}">{_packed(path.read_bytes())}</script>\n'
        for name, path in python.items()
    )
    told = markup.script_json({"pages": list(all_pages()), "name": front})
    return f"""{markup.opening(title)}
{_MARK}
<style>{assets.style_sheet()}</style>
</head>
<body class="rx-plain rx-site">
{documents.navigation(lambda name: f"#/{route_of(name)}")}
<main><div class="rx"><h1>{html.escape(title)}</h1>
<p>If this stays, open the file in a browser from 2023 or later, with JavaScript. A preview, as in a
mail program, cannot run it, and neither can a copy that was cut short.</p></div></main>
<script type="application/json" id="build">{told}</script>
<script type="text/plain" id="files">{_packed(json_text.write(stage))}</script>
<script type="module" async>{bundle.script("one-file.js")}</script>
{blocks}<template id="licenses">{html.escape(licenses, quote=False)}</template>
<script type="text/plain" data-file="end">.</script>
</body>
</html>
"""
