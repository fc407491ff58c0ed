"""A site as a folder, for any static host."""

import hashlib
import json
import shutil
from pathlib import Path

from replicability_app.hosts.catalog import all_pages, route_of
from replicability_app.hosts.server import assets
from replicability_app.hosts.site import licenses, runtime
from replicability_app.hosts.site.documents import document, path_of
from replicability_app.hosts.site.gathering import RUNTIME, files_in, notices

MANIFEST = ".replicability-site.json"  # the files that a build wrote, and the next may replace


def write(work: Path, numpy: Path, out: Path) -> None:
    shutil.copyfile(assets.plotly_script(), work / "assets" / assets.PLOTLY)
    _assemble(work, work / "site")
    (work / "site" / licenses.FILE).write_text(notices(numpy, "plotly"), "utf-8")
    _publish(work / "site", out, written_before(out))


def written_before(out: Path) -> list[Path]:
    if (out / MANIFEST).is_file():
        try:
            listed = [out / name for name in json.loads((out / MANIFEST).read_text("utf-8"))]
        except (ValueError, TypeError):
            raise ValueError(f"{out / MANIFEST} is damaged; name a new folder") from None
        return [path for path in listed if path.resolve().is_relative_to(out.resolve())]
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise ValueError(
            f"{out} holds something that this command did not write; name a new folder"
        )
    return []


def _assemble(work: Path, site: Path) -> None:
    """What may be cached for good has its version in its path."""
    digest = hashlib.sha256()
    for path in files_in(work / "assets"):
        digest.update(path.as_posix().encode() + (work / "assets" / path).read_bytes())
    own, engine = f"assets/{digest.hexdigest()[:12]}/", f"pyodide/{runtime.PYODIDE}/"
    shutil.copytree(work / "assets", site / own)
    (site / engine).mkdir(parents=True)
    for source, name in RUNTIME.items():
        shutil.copyfile(work / "pyodide" / source, site / engine / name)
    heavy = [f"{engine}pyodide.asm.wasm", f"{own}library.zip", f"{own}packages.zip"]
    told = {
        "assets": own,
        "pyodide": engine,
        "bytes": sum((site / f).stat().st_size for f in heavy),
    }
    for name in all_pages():
        for folder in (path_of(name), f"embed/{route_of(name)}/"):
            (site / folder).mkdir(parents=True, exist_ok=True)
            page = document(name, folder, {**told, "pages": list(all_pages())})
            (site / folder / "index.html").write_text(page, "utf-8")
    kept = [path.as_posix().removesuffix("index.html") or "./" for path in files_in(site)]
    later = [own + assets.PLOTLY]  # large, and only one page needs it
    listed = {"build": own, "files": [path for path in kept if path not in later], "later": later}
    worker = (site / own / "workers" / "offline.js").read_text("utf-8")
    (site / "offline.js").write_text(f"const SITE = {json.dumps(listed)};\n{worker}", "utf-8")
    (site / ".nojekyll").touch()


def _publish(site: Path, out: Path, before: list[Path]) -> None:
    """Replace the last build, and leave whatever else is there, such as `.git` or `CNAME`."""
    files = files_in(site)
    if foreign := [path for path in files if (out / path).exists() and out / path not in before]:
        raise ValueError(f"{out / foreign[0]} is in the way, and this command did not write it")
    out.mkdir(parents=True, exist_ok=True)
    (out / MANIFEST).write_text(json.dumps([path.as_posix() for path in files]), "utf-8")
    for path in before:
        path.unlink(missing_ok=True)
        for folder in path.relative_to(out).parents[:-1]:
            if (out / folder).is_dir() and not any((out / folder).iterdir()):
                (out / folder).rmdir()
    shutil.copytree(site, out, copy_function=shutil.copyfile, dirs_exist_ok=True)
