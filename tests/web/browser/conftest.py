import pytest

from tests.web.browser.visitor import LAPTOP, Visitor


@pytest.fixture
def new_visitor(request, browser, server):
    """Make visitors who share nothing. Each fails the test on a script error or an outside call."""
    visitors, host = [], "" if request.node.get_closest_marker("in_app") else "embed/"

    def make(url=server.url, **options):
        context = browser.new_context(**{**LAPTOP, **options})
        visitors.append(Visitor(context.new_page(), url, host))
        return visitors[-1]

    yield make
    for visitor in visitors:
        visitor.leave()


@pytest.fixture
def visitor(new_visitor):
    return new_visitor()
