"""The licenses of all that a site ships, as one text."""

import re
import zipfile
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from replicability_app.hosts.site import runtime

FILE = "licenses.txt"
_LICENSE_FILE = re.compile(r"\.dist-info/(licenses/.*[^/]|LICEN[CS]E.*)$")
# What reaches us without a license file.
_NAMED = f"""\
This site was built by Replicability Explorer (MIT license). It ships these other works, unchanged
but for files that were left out or compiled.

Pyodide {runtime.PYODIDE}: Mozilla Public License 2.0, https://mozilla.org/MPL/2.0/
    Its source is at https://github.com/pyodide/pyodide
Python and its standard library, within Pyodide: PSF License, https://docs.python.org/3/license.html
    Copyright (c) 2001 Python Software Foundation; All Rights Reserved
KaTeX and its fonts: MIT license, https://github.com/KaTeX/KaTeX/blob/main/LICENSE
    Copyright (c) 2013-2020 Khan Academy and other contributors
"""


def text(numpy: Path, packages: Iterable[str]) -> str:
    """`numpy` is its wheel, and `packages` are installed here."""
    parts = (f"\n{'=' * 80}\n{title}\n\n{body}" for title, body in _files(numpy, packages))
    return _NAMED + "".join(parts)


def _files(numpy: Path, packages: Iterable[str]) -> Iterator[tuple[str, str]]:
    with zipfile.ZipFile(numpy) as wheel:
        for name in filter(_LICENSE_FILE.search, wheel.namelist()):
            yield name, wheel.read(name).decode(errors="replace")
    for package in packages:
        for file in metadata.files(package) or []:
            if _LICENSE_FILE.search(file.as_posix()):
                yield file.as_posix(), file.read_text("utf-8")
