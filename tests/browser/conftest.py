import pytest

from benchmarks import harness
from tests.browser.visitor import LAPTOP, Visitor


@pytest.fixture(scope="session")
def server(browser):
    with harness.server() as server:
        yield server
        assert "Traceback" not in server.log.read_text()


@pytest.fixture
def new_visitor(browser, server):
    """Make visitors who share nothing. Each fails the test on a script error or an outside call."""
    visitors = []

    def make(url=server.url, **options):
        context = browser.new_context(**{**LAPTOP, **options})
        visitors.append(Visitor(context.new_page(), url))
        return visitors[-1]

    yield make
    for visitor in visitors:
        visitor.page.context.close()
        assert visitor.errors == []
        assert visitor.hosts == {"127.0.0.1"}


@pytest.fixture
def visitor(new_visitor):
    return new_visitor()
