import csv
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.web.browser.visitor import middle

NAME = "=<b>x</b> & *y*"


@pytest.mark.in_app
def test_uploads_survive_and_stay_private_and_names_stay_text(new_visitor):
    visitor = new_visitor().open("your-data")
    counts = f"coin,heads,tosses\n{NAME},{{}},5000\nz,2750,5000\n"
    visitor.upload(ann=counts.format(1500), bad="a,b\n1,7\n0,1\n", bob=counts.format(1510))
    expect(visitor.panel("labs")).to_contain_text('row 2, column 2 ("b"): "7" is not')
    assert "All 2 labs agree" in visitor.verdict
    assert NAME in ElementTree.fromstring(visitor.download("svg")[1]).itertext()
    assert NAME in visitor.panel("estimates").inner_text()

    visitor.drag(middle(visitor.slider("epsilon"), 0.1), middle(visitor.slider("epsilon"), 0.3))
    visitor.switch_to("Learn", "learn").switch_to("Your data", "your-data").page.reload()
    assert visitor.settle().panel("labs").locator("tbody tr").count() == 3

    _, report = visitor.download("report")
    rows = list(csv.DictReader(report.decode("utf-8-sig").splitlines()))
    assert (rows[0]["coin"], rows[0]["heads"]) == (f"'{NAME}", "1500")

    assert not {"labs", "coin", "outcome"} & visitor.settings.keys()
    other = new_visitor().open(visitor.link)
    assert other.settings == visitor.settings
    assert "ann.csv" not in other.page.content()
    visitor.page.get_by_role("button", name="Remove").first.click()
    expect(visitor.panel("labs")).not_to_contain_text("ann.csv")


def test_typed_counts_keep_their_text_through_an_error(visitor):
    page = visitor.open("your-data").act("type-counts").page
    for label, text in {"heads, row 2": "70", "tosses, row 2": "50"}.items():
        page.get_by_label(label).fill(text)
    visitor.press("Add this lab")
    expect(page.get_by_role("dialog", name="Type counts")).to_contain_text(
        "70 heads are more than the 50 tosses"
    )
    page.get_by_label("tosses, row 2").fill("100")
    visitor.press("Add this lab")
    expect(visitor.panel("estimates")).to_contain_text("0.700 → 0.75")
    assert "Too few tosses" in visitor.verdict
