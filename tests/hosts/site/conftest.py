import os
import subprocess
import sys
import zipfile

import pytest

from benchmarks import harness
from benchmarks.site import static_host
from replicability_app.hosts.site import runtime
from tests.hosts.site.course import LECTURE
from tests.web.browser.visitor import LAPTOP, Visitor
from tests.web.engines.conftest import engine  # noqa: F401


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The site, built from the wheel's files alone, in a folder of a host."""
    home = tmp_path_factory.mktemp("lecturer")
    try:
        runtime.fetch(home / "pyodide", print)
    except ValueError as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"no site can be built: {error}")
    pack = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", str(home)]
    subprocess.run(pack, cwd=harness.ROOT, check=True)
    with zipfile.ZipFile(next(home.glob("*.whl"))) as wheel:
        wheel.extractall(home / "installed")
    (home / "talk.md").write_text(LECTURE, "utf-8")
    subprocess.run(
        [sys.executable, "-m", "replicability_app", "site", "www/course", "--lecture", "talk.md"],
        cwd=home,
        env={**os.environ, "PYTHONPATH": str(home / "installed")},
        check=True,
    )
    return home / "www" / "course"


@pytest.fixture(scope="session")
def host(built):
    with static_host(built.parent) as server:
        yield server


@pytest.fixture(scope="session")
def site(host):
    return f"{host.url}/course"


@pytest.fixture
def new_visitor(browser, site):
    """Make visitors who share nothing. Each fails the test on a script error or an outside call."""
    visitors = []

    def make(url=site, **options):
        context = browser.new_context(**{**LAPTOP, "reduced_motion": "reduce", **options})
        context.set_default_timeout(90_000)
        visitors.append(Visitor(context.new_page(), url))
        return visitors[-1]

    yield make
    for visitor in visitors:
        visitor.leave()
