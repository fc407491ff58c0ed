import os
import socket
import subprocess
import sys
import tomllib
import urllib.request
import zipfile

import pytest
from streamlit import config
from streamlit.testing.v1 import AppTest

import app
from benchmarks import harness
from replicability_app.cli import main
from replicability_app.hosts.catalog import all_pages, menu

pytestmark = pytest.mark.slow


def test_the_app_runs_and_has_a_page_for_every_scene():
    run = AppTest.from_string("import app; app.main()", default_timeout=60).run()
    assert not run.exception
    assert app.app and {name for group in menu().values() for name in group} == {
        script.stem.replace("_", "-") for script in harness.ROOT.glob("pages/*.py")
    }


def test_every_configured_option_exists_and_none_reaches_outside():
    """`runner.postScriptGC` is hidden, so it could go without notice."""
    options = tomllib.loads((harness.ROOT / ".streamlit" / "config.toml").read_text())
    names = {f"{part}.{key}" for part in options if part != "theme" for key in options[part]}
    assert "runner.postScriptGC" in names
    assert names <= config._config_options_template.keys()
    assert options["server"]["address"] == "127.0.0.1"
    assert options["browser"]["gatherUsageStats"] is False


@pytest.fixture(scope="module")
def unpacked_wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", str(folder)]
    subprocess.run(build, cwd=harness.ROOT, check=True, capture_output=True)
    zipfile.ZipFile(next(folder.glob("*.whl"))).extractall(folder / "site")
    return folder / "site"


def test_the_wheel_serves_the_app_from_any_folder(unpacked_wheel, tmp_path):
    names = {path.name for path in unpacked_wheel.iterdir() if path.suffix != ".dist-info"}
    assert names == {"replicability_app", "replicability_core"}
    inside = unpacked_wheel / "replicability_app" / "site"
    assert (inside / ".streamlit" / "config.toml").exists()
    assert len(list(inside.glob("pages/*.py"))) == len(all_pages())
    with (
        harness.server(cwd=tmp_path, env={"PYTHONPATH": os.fspath(unpacked_wheel)}) as server,
        urllib.request.urlopen(f"{server.url}/stage/static/streamlit.js") as response,
    ):
        assert b"export function mount" in response.read()


def test_a_busy_port_gets_one_clear_line(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["--no-browser", "--port", str(taken.getsockname()[1])]) == 1
    assert "choose another with --port" in capsys.readouterr().err
