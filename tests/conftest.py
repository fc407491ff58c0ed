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


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """Keep most browser tests in one process, where they share a server and a site. The engines
    have a server of their own, and even out the two halves."""
    if config.pluginmanager.hasplugin("xdist"):
        for item in items:
            in_browser = item.path.parent.name in ("browser", "site")
            item.add_marker(pytest.mark.xdist_group("browsers" if in_browser else "rest"))


@pytest.fixture(scope="session")
def browser():
    """One for all folders, since a thread can run only one Playwright."""
    from benchmarks import harness

    if not harness.find_chromium():
        reason = "Chromium is not on PATH: install it, or set CHROMIUM to its path"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with harness.chromium() as browser:
        yield browser
