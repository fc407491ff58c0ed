import os

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=100,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile("brief", settings.get_profile("seeded"), max_examples=20)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="run the slow tests too")


def _is_slow(item):
    in_folder = item.path.parent.name in ("browser", "engines", "site", "pyodide")
    return item.get_closest_marker("slow") or (in_folder and not item.get_closest_marker("quick"))


def _group(item):
    """Tests that share something costly stay in one process: a built site, or an engine."""
    if item.path.parent.name in ("site", "pyodide"):
        return item.path.parent.name
    return getattr(item, "callspec", None) and item.callspec.params.get("engine")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """A test that is named on the command line always runs."""
    if not config.getoption("all") and config.args_source != config.ArgsSource.ARGS:
        config.hook.pytest_deselected(items=list(filter(_is_slow, items)))
        items[:] = [item for item in items if not _is_slow(item)]
    # The long ones go first, so that the short ones can even out the processes at the end.
    items.sort(key=lambda item: (not _group(item), not _is_slow(item)))
    for item in items:
        if group := _group(item):
            item.add_marker(pytest.mark.xdist_group(group))


@pytest.fixture(scope="session")
def server():
    """The app, for every test that need not start or stop it."""
    from benchmarks import harness

    with harness.server() as server:
        yield server
        assert "Traceback" not in server.log.read_text()


@pytest.fixture(scope="session")
def classroom_server():
    from benchmarks import harness

    with harness.classroom() as server:
        yield server


@pytest.fixture(scope="session")
def browser():
    """One for all folders, since a thread can run only one Playwright."""
    from benchmarks import harness

    if not harness.find_chromium():
        reason = "Chromium is not on PATH: install it, or set CHROMIUM to its path"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with harness.chromium() as browser:
        yield browser
