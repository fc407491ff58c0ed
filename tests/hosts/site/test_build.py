import json
import os
import shutil
import sys
import zipfile

import pytest

from benchmarks import harness
from replicability_app.cli import main
from replicability_app.hosts.site import folder, gathering, runtime
from tests.hosts.site.course import NOTE, QUESTION


def contents(site):
    for path in filter(lambda path: path.is_file(), site.rglob("*")):
        if path.suffix == ".zip":
            with zipfile.ZipFile(path) as archive:
                yield from map(archive.read, archive.namelist())
        else:
            yield path.read_bytes()


def test_the_lecture_is_in_the_site_and_its_notes_are_not(built):
    everything = b"".join(contents(built))
    assert QUESTION.encode() in everything
    assert NOTE.encode() not in everything


def test_a_foreign_folder_is_refused(tmp_path, capsys):
    (tmp_path / "index.html").write_text("mine")
    assert main(["site", str(tmp_path)]) == 1
    assert "did not write" in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.fixture
def earlier(built, tmp_path):
    return shutil.copytree(built, tmp_path / "earlier")


def rebuild(out, files):
    """Do a build's last step, with other files."""
    fresh = out.with_name("fresh")
    fresh.mkdir()
    for name in files:
        (fresh / name).write_text("new")
    folder._publish(fresh, out, folder.written_before(out))


def test_a_rebuild_replaces_its_own_files_and_no_others(earlier):
    (earlier / ".git").mkdir()
    own = [".git/HEAD", "CNAME", "lecture/handout.pdf"]
    for name in own:
        (earlier / name).write_text("mine")
    rebuild(earlier, ["index.html"])
    left = {path.name for path in earlier.iterdir()}
    assert left == {".git", "CNAME", "lecture", "index.html", folder.MANIFEST}
    assert [(earlier / name).read_text() for name in [*own, "index.html"]] == [*["mine"] * 3, "new"]
    assert json.loads((earlier / folder.MANIFEST).read_text()) == ["index.html"]


def test_a_rebuild_stops_at_a_file_in_its_way(earlier):
    (earlier / "extra.html").write_text("mine")
    with pytest.raises(ValueError, match=r"extra\.html is in the way"):
        rebuild(earlier, ["index.html", "extra.html"])
    assert (earlier / "extra.html").read_text() == "mine"
    assert (earlier / "offline.js").exists()


def test_a_damaged_list_of_files_is_named(tmp_path, capsys):
    (tmp_path / folder.MANIFEST).write_text("<<<<<<< HEAD")
    assert main(["site", str(tmp_path)]) == 1
    assert f"{folder.MANIFEST} is damaged" in capsys.readouterr().err


@pytest.mark.parametrize(("client", "missing"), [("npm", "pyodide-"), ("pip", "numpy-")])
def test_without_a_network_it_says_what_is_missing(
    built, client, missing, tmp_path, monkeypatch, capsys
):
    cache, closed = tmp_path / "cache", f"http://127.0.0.1:{harness.unused_port()}/"
    shutil.copytree(runtime.cache_folder(), cache, ignore=shutil.ignore_patterns(f"{missing}*"))
    for name in list(os.environ):
        if name.lower().startswith(("pip_", "npm_config_")) or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    for name, value in {
        runtime.CACHE_VARIABLE: cache,
        "PIP_CONFIG_FILE": os.devnull,
        "PIP_INDEX_URL": closed,
        "npm_config_registry": closed,
        "npm_config_cache": tmp_path / "npm",
        "npm_config_fetch_retry_mintimeout": 1,
    }.items():
        monkeypatch.setenv(name, str(value))
    assert main(["site", str(tmp_path / "out")]) == 1
    said = capsys.readouterr().err
    assert said.startswith(f"replicability: {missing}") and str(cache) in said
    assert f"is missing, and {client} could not fetch it" in said
    assert not (tmp_path / "out").exists()


def test_a_wrong_checksum_is_refused_from_the_cache_and_from_the_registry(tmp_path, monkeypatch):
    name = f"pyodide-{runtime.PYODIDE}.tgz"
    (tmp_path / name).write_text("damaged")
    npm = [sys.executable, "-c", f"open({name!r}, 'w').write('another')"]
    monkeypatch.setenv(runtime.CACHE_VARIABLE, str(tmp_path))
    monkeypatch.setattr(runtime, "node_command", lambda program: npm)
    with pytest.raises(ValueError, match="checksum is not the pinned one"):
        runtime.fetch(tmp_path / "unpacked", print)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["damaged"]


def test_the_site_says_under_which_licenses_its_parts_come(built):
    text = (built / "licenses.txt").read_text("utf-8")
    for name in ("Pyodide", "KaTeX", "PSF License"):
        assert name in text
    for package in (f"numpy-{runtime.NUMPY}", "plotly", *gathering._THEIRS.values()):
        assert f"\n{package.lower()}".replace("-", "_") in text.lower().replace("-", "_")
