"""Comparing labs in a browser: nothing is lost, and names stay as they were written."""

from xml.etree import ElementTree

from playwright.sync_api import expect

from tests.web.browser.visitor import middle


def counts(**heads):
    return "coin,heads,tosses\n" + "".join(f"{name},{n},10000\n" for name, n in heads.items())


def test_a_double_click_removes_one_lab_and_undo_brings_it_back(visitor):
    visitor.open("embed/your-data").upload(**{n: counts(a=3100 + i) for i, n in enumerate("xyz")})
    names = visitor.panel("labs").locator("tbody td:nth-child(2)")
    visitor.page.mouse.move(*middle(visitor.button("remove").first))
    for clicks in (1, 2):  # the next row has moved up before the second
        visitor.page.mouse.down(click_count=clicks)
        visitor.page.mouse.up(click_count=clicks)
        visitor.settle()
    expect(names).to_have_text(["y.csv", "z.csv"])
    visitor.button("remove").first.click()
    expect(names).to_have_text(["z.csv"])
    visitor.button("remove").click()
    expect(visitor.panel("labs")).to_have_count(0)
    for left in (["z.csv"], ["y.csv", "z.csv"], ["x.csv", "y.csv", "z.csv"]):
        visitor.act("undo")
        expect(names).to_have_text(left)


def test_six_labs_estimates_are_all_in_view(visitor):
    files = {f"lab{i}": counts(a=3100 + i, b=5200) for i in range(6)}
    table = (
        visitor.open("your-data").upload(**files).panel("estimates").locator("[data-region=table]")
    )
    expect(table).to_contain_text("lab5.csv")
    assert table.evaluate("t => t.scrollHeight <= t.clientHeight && t.scrollWidth <= t.clientWidth")


def test_a_name_on_a_3d_axis_stays_as_written(visitor):
    visitor.open("embed/your-data?solid=1")
    visitor.upload(ann=counts(**{"R&D age<30": 3100, "b\uffff": 5200, "c": 100}))
    words = set(ElementTree.fromstring(visitor.download("svg")[1]).itertext())
    assert {"R&D age<30", "b\ufffd", "c"} <= words
