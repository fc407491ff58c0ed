"""`replicability preview OUT`: a built site on this machine, with the right types on any system."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

# Windows' registry may say that a script is plain text, and a browser then refuses to run it.
_TYPES = {
    ".js": "text/javascript",
    ".wasm": "application/wasm",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}


class _Handler(SimpleHTTPRequestHandler):
    extensions_map = {**SimpleHTTPRequestHandler.extensions_map, **_TYPES}  # noqa: RUF012


def preview(folder: Path, port: int) -> None:
    if not (folder / "index.html").is_file():
        raise ValueError(f"{folder} holds no site; write one with: replicability site {folder}")
    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), partial(_Handler, directory=str(folder)))
    except OSError as error:
        raise ValueError(
            f"cannot listen on port {port} ({error.strerror}); choose another with --port"
        ) from None
    with server:
        print(f"The site is at http://127.0.0.1:{port}/. Ctrl+C stops it.", flush=True)
        server.serve_forever()
