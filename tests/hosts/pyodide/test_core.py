"""The core's tests and doctests pass in a browser's Python: no SciPy, and 32-bit indices."""

import os
import re
import subprocess
import sys
import zipfile
from importlib.metadata import version
from pathlib import Path

import pytest

from replicability_app.hosts.site import runtime

ROOT = Path(__file__).parents[3]


def install_test_tools(folder, numpy):
    """Install this environment's pytest and Hypothesis, for the platform of that NumPy wheel."""
    *_, python, _, platform = numpy.stem.split("-")
    command = [sys.executable, "-m", "pip", "install", "--target", folder, "--no-compile"]
    command += ["--only-binary=:all:", "--retries=1", "--platform", platform]
    command += ["--python-version", python.removeprefix("cp")]
    command += [f"{tool}=={version(tool)}" for tool in ("pytest", "hypothesis")]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise ValueError(f"pip could not fetch the test tools for Pyodide: {done.stderr[-500:]}")


@pytest.fixture
def pytest_in_pyodide(tmp_path):
    packages = tmp_path / "packages"
    try:
        node = runtime.node_command()
        fetched = runtime.fetch(tmp_path / "pyodide", print)
        install_test_tools(packages, fetched.numpy)
    except ValueError as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))
    with zipfile.ZipFile(fetched.numpy) as wheel:
        wheel.extractall(packages)
    return [*node, Path(__file__).with_name("pytest.mjs"), fetched.pyodide, packages, ROOT]


def test_the_core_passes_its_tests_in_pyodide(pytest_in_pyodide):
    options = ["-q", "--tb=short", "--capture=sys", "--hypothesis-profile=brief"]
    options += ["-p", "no:cacheprovider", "-p", "no:faulthandler"]
    command = [*map(str, pytest_in_pyodide), *options, "tests/core", "replicability_core"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=1800)
    print(done.stdout, done.stderr)
    assert done.returncode == 0
    counts = {
        kind: int(count) for count, kind in re.findall(r"(\d+) (passed|skipped)", done.stdout)
    }
    assert counts["passed"] > 20 * counts.get("skipped", 0)
