from playwright.sync_api import expect

from tests.data.exports import FILES


def opened(visitor, name):
    visitor.page.get_by_role("button", name=name).and_(
        visitor.page.locator("[data-action=preview]")
    ).click()
    return visitor.page.get_by_role("dialog", name=f"How to read {name}")


def test_choices_apply_to_one_file_and_replace_its_lab(visitor):
    table = "coin,outcome,users\n<b>,1,90\n<b>,0,10\n"
    visitor.open("your-data").upload(ann=table, bob=table)
    dialog = opened(visitor, "ann.csv")
    expect(dialog.get_by_role("alert")).to_contain_text("look like counts")
    expect(dialog.get_by_role("row").nth(1)).to_contain_text("<b>")
    for weight, found in [("none", "1 of 2"), ("users", "90 of 100")]:
        dialog.get_by_label("Weight column").select_option(label=weight)
        expect(dialog).to_contain_text(f"<b>: {found}")
    dialog.get_by_role("button", name="Done").click()
    assert visitor.settle().panel("labs").locator("tbody tr").count() == 2
    expect(visitor.panel("estimates")).to_contain_text("0.900")
    expect(opened(visitor, "bob.csv").get_by_role("alert")).to_contain_text("look like counts")


def test_columns_are_ticked_and_words_typed(visitor):
    visitor.open("your-data").upload(ann="a,sex\nK,m\nZ,f\nK,m\n")
    dialog = opened(visitor, "ann.csv")
    dialog.get_by_role("checkbox", name="sex").uncheck()
    dialog.get_by_label("Words for heads").fill("K")
    dialog.get_by_label("Words for tails").fill("Z")
    expect(dialog.get_by_role("alert")).to_contain_text('"Z" is not')
    dialog.get_by_label("Words for tails").press("Enter")
    expect(dialog).to_contain_text("a: 2 of 3")


def test_a_long_read_shows_its_progress(visitor):
    page = visitor.open("your-data").page
    page.locator("[data-region=uploads] > [role=status]").evaluate(
        """node => {
            window.said = [];
            const note = () => said.push(node.textContent);
            new MutationObserver(note).observe(node, {characterData: true, subtree: true});
        }"""
    )
    visitor.upload(big="a\n" + "1\n0\n" * 500_000)
    expect(opened(visitor, "big.csv")).to_contain_text("a: 500,000 of 1,000,000")
    assert any(text.endswith("%") for text in page.evaluate("said"))


def test_a_preview_follows_its_lab_when_names_clash(visitor):
    visitor.open("your-data").upload(ann="a\n1\n0\n").upload(ann="a\n1\n1\n1\n0\n")
    dialog = opened(visitor, "ann.csv (2)")
    dialog.get_by_label("Rows to leave out").fill("2")
    dialog.get_by_label("Rows to leave out").press("Enter")
    expect(dialog).to_contain_text("a: 2 of 3")
    dialog.get_by_role("button", name="Done").click()
    expect(visitor.panel("estimates")).to_contain_text("0.667")
    expect(visitor.panel("estimates")).to_contain_text("0.500")
    visitor.page.get_by_role("button", name="Remove").first.click()
    expect(visitor.page.locator("[data-action=preview]")).to_have_text(["Preview ann.csv (2)"])


def test_the_likely_readings_are_buttons(visitor):
    visitor.open("your-data").upload(ann=(FILES / "bench-long.csv").read_text())
    dialog = opened(visitor, "ann.csv")
    readings = dialog.locator("[data-action=reading]")
    expect(readings).to_have_count(3)
    readings.filter(has_text="Outcome column: passed").dblclick()
    expect(dialog.get_by_label("Coin column").locator("option:checked")).to_have_text("model")
    expect(dialog).to_contain_text("large: 2 of 2, medium: 1 of 2, small: 1 of 2, tiny: 0 of 2")
    dialog.get_by_role("button", name="Guess again").click()
    readings.last.click()
    expect(dialog.get_by_role("checkbox", name="timed_out")).to_be_checked()
    dialog.get_by_role("button", name="Done").click()
    expect(visitor.panel("estimates")).to_contain_text("timed_out")


def test_the_preview_settles_an_encoding(visitor):
    file = {"name": "ann.csv", "mimeType": "text/csv", "buffer": "α,β\n1,0\n".encode("cp1253")}
    visitor.open("your-data").page.locator("input[type=file]").set_input_files(file)
    dialog = opened(visitor, "ann.csv")
    expect(dialog.get_by_role("alert")).to_contain_text("not Unicode")
    dialog.get_by_label("Encoding").select_option(label="Greek")
    expect(dialog).to_contain_text("α: 1 of 1, β: 0 of 1")
    expect(dialog).not_to_contain_text("not Unicode")
