import os
from contextlib import ExitStack

import pytest

from tests.web.engines.browsers import ENGINES, NotInstalledError
from tests.web.engines.visitor import Visitor


@pytest.fixture(scope="package", params=ENGINES)
def engine(request):
    with ExitStack() as stack:
        patch = stack.enter_context(pytest.MonkeyPatch.context())
        patch.setenv("SE_OFFLINE", "true")
        patch.setenv("SE_AVOID_STATS", "true")
        try:
            browser = stack.enter_context(ENGINES[request.param]())
        except NotInstalledError as missing:
            reason = f"{request.param} is not tested: {missing} (.ci/run installs it on Debian)"
            (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
        browser.set_window_size(1366, 1000)
        yield browser


@pytest.fixture
def site(server):
    return server.url


@pytest.fixture
def visitor(engine, site):
    """A visitor in each engine in turn. A script error fails the test."""
    visitor = Visitor(engine, site)
    yield visitor
    assert visitor.leave() == []
