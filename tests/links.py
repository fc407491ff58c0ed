"""Opening pages as the stage does."""

from urllib.parse import parse_qsl

from replicability_app.engine.links import resolve
from replicability_app.hosts.catalog import all_pages


class Opened:
    """A page, through which its scene's settings and its model's numbers can be read too."""

    def __init__(self, page):
        self.page = page

    def view(self):
        """With every extra panel drawn."""
        view = self.page.view()
        return view.with_extras([extra.name for extra in view.extras])

    def __getattr__(self, name):
        for owner in (self.page, self.page.scene):
            if hasattr(owner, name):
                return getattr(owner, name)
        return getattr(self.page.scene.model(), name)


def opened(name, texts, changes=(), work=None):
    page, notices = resolve(all_pages()[name].with_work(work or {}), texts, changes)
    return Opened(page), notices


def page_at(link, *changes, work=None):
    """Open "route?query". Any notice fails the test."""
    name, _, query = link.partition("?")
    page, notices = opened(name, dict(parse_qsl(query)), changes, work)
    assert notices == []
    return page


def readouts(link, *changes):
    return {readout.name: readout.value for readout in page_at(link, *changes).view().readouts}
