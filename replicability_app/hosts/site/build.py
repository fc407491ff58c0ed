"""`replicability site OUT`: a folder for any static host."""

import hashlib
import importlib.util
import json
import re
import shutil
import subprocess
import tempfile
import zipfile
from importlib import metadata
from pathlib import Path

from replicability_app.hosts.catalog import all_pages, route_of
from replicability_app.hosts.server import assets, katex
from replicability_app.hosts.site import licenses, runtime
from replicability_app.hosts.site.documents import document, path_of
from replicability_app.hosts.site.runtime import Progress
from replicability_app.teaching.lectures import shelf
from replicability_app.teaching.lectures.dealing import deck_of
from replicability_app.teaching.lectures.format.reading import read

MANIFEST = ".replicability-site.json"  # the files that a build wrote, and the next may replace
_OURS = ("replicability_app", "replicability_core")
# Other projects' packages, with the names that they are installed by.
_THEIRS = {"markdown_it": "markdown-it-py", "yaml": "PyYAML"} | {
    name: name.replace("_", "-")
    for name in ("mdit_py_plugins", "mdurl", "openpyxl", "et_xmlfile", "chardet")
}
_NOT_NUMPY = re.compile(  # what no page uses. Its licenses are in the site's own file of them.
    r"/(tests|f2py|testing|include|_examples|_pyinstaller|fft)/|\.dist-info/"
    r"|\.(pyi|pxd|a)$|/$"
)
# Under the names that every host serves as JavaScript.
_RUNTIME = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "pyodide-lock.json": "pyodide-lock.json",
}


def build(out: Path, lecture: Path | None, progress: Progress) -> None:
    before = _written_before(out)
    script, images = None, {}
    if lecture:
        whole = shelf.file_at(lecture)
        for problem in shelf.problems_at(lecture, whole):
            progress(f"{lecture.name}, {problem}")
        script = whole.source.public_text  # the site is public, so the notes stay at home
        images = shelf.images(lecture, deck_of(read(script)))
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        fetched = runtime.fetch(work / "pyodide", progress)
        progress("Gathering the modules.")
        _gather(work, fetched.numpy, script, images)
        progress("Compiling them, and drawing each page's first picture.")
        _prepare(work)
        _assemble(work, work / "site")
        notices = licenses.text(fetched.numpy, [*_THEIRS.values(), "plotly"])
        (work / "site" / licenses.FILE).write_text(notices, "utf-8")
        try:
            _publish(work / "site", out, before)
        except OSError as error:
            raise ValueError(f"cannot write {error.filename}: {error.strerror}") from None
    progress(f"The site is in {out}. To try it: replicability preview {out}")


def _written_before(out: Path) -> list[Path]:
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


def _gather(work: Path, numpy: Path, lecture: str | None, images: dict[str, Path]) -> None:
    packages = work / "packages"
    for name in (*_OURS, *_THEIRS):
        spec = importlib.util.find_spec(name)
        if spec is None or spec.origin is None:
            raise ValueError(f"the package {name} is not installed")
        ignored = shutil.ignore_patterns("__pycache__", "*.so", "*.pyd", "*.pyi", "web")
        shutil.copytree(Path(spec.origin).parent, packages / name, ignore=ignored)
    for part in ("cli", "site", "hosts/server", "hosts/streamlit"):
        shutil.rmtree(packages / "replicability_app" / part, ignore_errors=True)
    for name in _THEIRS.values():
        _copy_notices(name, packages)
    with zipfile.ZipFile(numpy) as wheel:
        wheel.extractall(
            packages, [name for name in wheel.namelist() if not _NOT_NUMPY.search(name)]
        )
    if lecture is not None:
        stock = packages / "replicability_app/teaching/lectures/built_in/lecture.md"
        stock.write_text(lecture, "utf-8")
    unused = shutil.ignore_patterns("*.ts", "*.json", "phone", "notebook")
    shutil.copytree(assets.WEB, work / "assets", ignore=unused)
    (work / "assets" / "style.css").write_text(assets.style_sheet(), "utf-8")
    (work / "assets" / "pages").mkdir()
    (work / "assets" / assets.PLOTLY).parent.mkdir()
    shutil.copyfile(assets.plotly_script(), work / "assets" / assets.PLOTLY)
    shown = {assets.IMAGES + name: file.read_bytes() for name, file in images.items()}
    for name, content in (katex.files() | shown).items():
        (work / "assets" / name).parent.mkdir(parents=True, exist_ok=True)
        (work / "assets" / name).write_bytes(content)
    (work / "package.json").write_text('{"type": "module"}')


def _copy_notices(name: str, packages: Path) -> None:
    """Their licenses travel with them, and one reads its own version from its metadata."""
    for file in metadata.files(name) or []:
        if file.parts[0].endswith(".dist-info") and re.match(r"METADATA|LICEN[CS]E", file.name):
            (packages / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(str(file.locate()), packages / file)


def _prepare(work: Path) -> None:
    command = [*runtime.node_command(), str(Path(__file__).with_name("prepare.mjs")), str(work)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise ValueError(f"Pyodide failed under Node: {done.stderr[-1500:]}")


def _files(folder: Path) -> list[Path]:
    return sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())


def _assemble(work: Path, site: Path) -> None:
    """What may be cached for good has its version in its path."""
    digest = hashlib.sha256()
    for path in _files(work / "assets"):
        digest.update(path.as_posix().encode() + (work / "assets" / path).read_bytes())
    own, engine = f"assets/{digest.hexdigest()[:12]}/", f"pyodide/{runtime.PYODIDE}/"
    shutil.copytree(work / "assets", site / own)
    (site / engine).mkdir(parents=True)
    for source, name in _RUNTIME.items():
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
    kept = [path.as_posix().removesuffix("index.html") or "./" for path in _files(site)]
    later = [own + assets.PLOTLY]  # large, and only one page needs it
    listed = {"build": own, "files": [path for path in kept if path not in later], "later": later}
    worker = (site / own / "workers" / "offline.js").read_text("utf-8")
    (site / "offline.js").write_text(f"const SITE = {json.dumps(listed)};\n{worker}", "utf-8")
    (site / ".nojekyll").touch()


def _publish(site: Path, out: Path, before: list[Path]) -> None:
    """Replace the last build, and leave whatever else is there, such as `.git` or `CNAME`."""
    files = _files(site)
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
