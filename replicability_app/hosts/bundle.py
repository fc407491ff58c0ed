"""The stage's files where no server has them: `web/bundle/loader.js` loads them from one script."""

import base64
from pathlib import Path

from replicability_app.hosts.server.assets import WEB

_TYPES = {
    ".css": "text/css",
    ".json": "application/json",
    ".woff2": "font/woff2",
    ".svg": "image/svg+xml",
    **{f".{name}": f"image/{name}" for name in ("png", "jpeg", "gif", "webp")},
    ".jpg": "image/jpeg",
}


def as_loaded(path: Path) -> str:
    """Return a file as the loader takes it."""
    if path.suffix == ".js":
        return path.read_text("utf-8")
    return (
        f"data:{_TYPES[path.suffix.lower()]};base64,{base64.b64encode(path.read_bytes()).decode()}"
    )


def script(entry: str) -> str:
    """Return one of the scripts in `web/bundle`, with the loader in the place of its import."""
    own, loader = ((WEB / "bundle" / name).read_text("utf-8") for name in (entry, "loader.js"))
    return own.replace('import { loaderOf } from "./loader.js";', loader)
