"""One visit, which the tests share: Python takes seconds to start."""

import io

import openpyxl
import pytest
from playwright.sync_api import expect

from benchmarks.site import LIVE_MB, asked, await_python, compressed_size
from replicability_app.hosts.catalog import all_pages
from tests.hosts.site.course import QUESTION
from tests.web.browser.second_use import Labs
from tests.web.browser.visitor import CLIPBOARD, LAPTOP, Visitor

_HEAR_STATUS = """window.said = new Set();
new MutationObserver(() => said.add(document.querySelector("[data-region=status]")?.textContent))
  .observe(document, { subtree: true, childList: true, characterData: true });"""


@pytest.fixture(scope="module")
def visit(browser, host, site):
    options = {**LAPTOP, **CLIPBOARD, "reduced_motion": "reduce", "service_workers": "block"}
    with browser.new_context(**options) as context:
        context.add_init_script(_HEAR_STATUS)
        visitor, before = Visitor(context.new_page(), site), len(asked(host))
        visitor.workers = []
        visitor.page.on("worker", lambda worker: visitor.workers.append(worker))
        await_python(visitor.open().page)
        visitor.downloaded = asked(host)[before:]
        yield visitor


@pytest.fixture
def visitor(visit):
    yield visit
    assert (visit.errors, visit.hosts, len(visit.workers)) == ([], {"127.0.0.1"}, 1)


def switch_to(visitor, name):
    address = f"{visitor.url}/{'' if name == 'home' else f'{name}/'}"
    link = visitor.page.locator(f'nav a[href="{address}"]')
    if not link.is_visible():
        link.locator("xpath=ancestor::details/summary").click()
    link.click()
    visitor.page.wait_for_selector(f"[data-stage={name}]")
    return visitor.settle()


def test_the_download_is_within_its_budget_and_its_progress_shows(visitor, built):
    assert any(path.endswith(".wasm") for path in visitor.downloaded)
    assert compressed_size(built.parent, visitor.downloaded) <= LIVE_MB * 1e6
    said = [words for words in visitor.page.evaluate("[...said]") if words]
    assert said == ["Fetching Python, for the controls…", "Starting Python…"]
    expect(visitor.page.locator("[data-region=status]")).to_be_hidden()


@pytest.mark.parametrize("name", all_pages())
def test_every_page_opens_from_the_menu(visitor, name):
    assert switch_to(visitor, name).heading.first.inner_text()
    assert visitor.notices == []


def test_back_returns_to_the_settings_that_were_left(visitor):
    assert switch_to(visitor, "list-rounding").type("d", 7).settings["d"] == "7"
    switch_to(visitor, "costs").page.go_back()
    visitor.page.wait_for_selector("[data-stage=list-rounding]")
    assert visitor.settle().readout("list-size") == "8"
    visitor.act("copy-link")
    expect(visitor.page.get_by_text("Link copied.")).to_be_visible()
    link = visitor.page.evaluate("navigator.clipboard.readText()")
    assert link.startswith(f"{visitor.url}/list-rounding/?") and "&d=7&" in link
    assert visitor.download("csv")[1].count(b"\n") > 1


def test_the_lecture_is_the_one_given_and_a_clicker_runs_it(visitor):
    expect(switch_to(visitor, "lecture").page.locator("[data-region=screen]")).to_contain_text(
        QUESTION
    )
    assert visitor.key("PageDown").settings["reveal"] == "1"


def test_the_editor_opens_another_tools_file_in_a_western_code_page(visitor):
    with switch_to(visitor, "editor").page.expect_file_chooser() as chooser:
        visitor.button("open-file").click()
    text = "---\nmarp: true\n---\n# Café crème\n<!-- Hush. -->\n\n---\n# Thé"
    chooser.value.set_files(
        {"name": "a.md", "mimeType": "text/plain", "buffer": text.encode("cp1252")}
    )
    visitor.expect_step("", "Café crème")  # a title slide


def test_the_paper_is_typeset_and_its_picture_follows_the_reader(visitor):
    page = switch_to(visitor, "paper").page
    expect(page.locator("[data-region=article] [data-latex]:not([data-set=true])")).to_have_count(0)
    page.locator("#lemma-3-7").evaluate("(node) => node.scrollIntoView()")
    expect(visitor.panel("board")).to_be_visible()


def test_files_are_read_with_no_request(visitor, host):
    switch_to(visitor, "your-data").type("epsilon", 0.1)
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in [("coin", "heads", "tosses"), ("a", 1510, 5000), ("z", 2750, 5000)]:
        book.active.append(row)
    book.save(saved)
    before = (asked(host), list(visitor.requests))
    visitor.upload(ann="coin,heads,tosses\na,1500,5000\nz,2750,5000\n")
    sheet = {"name": "bob.xlsx", "mimeType": "application/zip", "buffer": saved.getvalue()}
    visitor.page.locator("input[type=file]").set_input_files(sheet)
    expect(visitor.panel("labs")).to_contain_text("bob.xlsx")
    assert "labs agree" in visitor.settle().verdict
    assert (asked(host), visitor.requests) == before


def test_python_starts_on_a_host_that_does_not_label_webassembly(new_visitor):
    served = []

    def unlabelled(route):
        served.append(route.request.url)
        route.fulfill(response=route.fetch(), content_type="application/octet-stream")

    # The offline copy would fetch the file again, perhaps while the window is closing.
    visitor = new_visitor(service_workers="block")
    visitor.page.context.route("**/*.wasm", unlabelled)
    visitor.open("partition/").page.wait_for_selector("[data-python=live]", state="attached")
    assert visitor.type("d", 3).readout("most-cubes") == "4"
    assert len(served) == 1


def test_every_gesture_acts_on_its_own_lab(new_visitor):
    labs = Labs(new_visitor().open("your-data/"), seed=4)
    labs.gestures = "upload upload mend mend replace remove undo redo reload"
    labs.run(16)
    assert {"mend", "reload", "undo"} <= {*labs.done}
