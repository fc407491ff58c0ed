"""The part of a build that runs under Pyodide, which has its own bytecode and random streams."""

import importlib.util
import marshal
import sys
import zipfile
from collections.abc import Iterable
from pathlib import Path

from replicability_app import json_text
from replicability_app.engine.request import Request
from replicability_app.engine.response import respond
from replicability_app.hosts.catalog import all_pages, info_of
from replicability_app.hosts.site import inside

# Parts of the standard library that nothing in a page can reach.
_UNUSED = (
    *("_pyrepl/", "email/", "http/", "multiprocessing/", "unittest/", "wsgiref/", "xmlrpc/"),
    *("doctest.py", "pdb.py", "pickletools.py", "pydoc.py", "_pyio.py", "_pydatetime.py"),
    *(f"encodings/{start}" for start in ("cp0", "cp7", "cp85", "cp86", "iso8859", "koi")),
)
_UNCHECKED = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def prepare(packages: str, library: str, assets: str) -> None:
    """Write each page with its opening frame, and then Python itself, as `assets` serves them."""
    for name, page in all_pages().items():
        opening = {"page": info_of(name), "frame": respond(page, Request({}, []))}
        Path(assets, "pages", f"{name}.json").write_bytes(json_text.write(opening))
    assert inside.ask("partition", "{}")
    # What has been imported by now is what a visit needs at once. The rest stays as source.
    used = {getattr(module, "__file__", None) for module in sys.modules.values()}
    files = sorted(path for path in Path(packages).rglob("*") if path.is_file())
    ours = [(str(p.relative_to(packages)), p.read_bytes(), str(p) in used) for p in files]
    _write(Path(assets, "packages.zip"), ours)
    with zipfile.ZipFile(library) as source:
        standard = [
            (name, source.read(name), f"{library}/{name}" in used)
            for name in source.namelist()
            if f"{library}/{name}" in used or not name.startswith(_UNUSED)
        ]
    _write(Path(assets, "library.zip"), standard)


def _write(path: Path, files: Iterable[tuple[str, bytes, bool]]) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name, data, compiled in files:
            if compiled and name.endswith(".py"):
                code = compile(data, name, "exec", dont_inherit=True, optimize=2)
                name, data = f"{name}c", _UNCHECKED + marshal.dumps(code)
            # With no date, the same sources give the same site.
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 9)
