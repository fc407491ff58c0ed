"""The site as one file, opened from a disk."""

import base64
import gzip
import io
import random
import re
import shutil
import zipfile

import pytest
from PIL import Image
from playwright.sync_api import expect
from selenium.webdriver import Keys

from benchmarks.site import await_python
from replicability_app.cli import main
from replicability_app.hosts.site import build, images, one_file
from tests.teaching.test_slides import TALK
from tests.web.engines.visitor import Visitor, eventually


def photo():
    """Of noise, which is too large to fit as it is."""
    image = Image.frombytes("L", (200, 150), random.Random(1).randbytes(30_000)).resize(
        (2400, 1800)
    )
    image.save(file := io.BytesIO(), "png")
    assert images.ROOM < file.tell() < 2_000_000
    return file.getvalue()


@pytest.fixture(scope="session")
def talk(tmp_path_factory):
    home = tmp_path_factory.mktemp("talk")
    (home / "talk.md").write_text(TALK, "utf-8")
    (home / "coin.png").write_bytes(photo())
    return home / "talk.md"


@pytest.fixture(scope="session")
def file(built, talk, tmp_path_factory):
    """With notes. It is moved away from all that it was made of."""
    out = str(talk.with_suffix(".html"))
    assert main(["site", out, "--lecture", str(talk), "--with-notes"]) == 0
    return shutil.move(out, tmp_path_factory.mktemp("stick") / "my talk é.html")


def test_it_is_small_enough_and_holds_no_comment(file):
    assert file.stat().st_size <= one_file.MAX_BYTES
    text = file.read_text("utf-8")
    blocks = [gzip.decompress(base64.b64decode(b)) for b in re.findall(r">(H4sI[^<]+)<", text)]
    with zipfile.ZipFile(io.BytesIO(blocks[-1])) as packages:
        ours = b"".join(packages.read(n) for n in packages.namelist() if "built_in" in n)
    assert b"walrus" in ours and b"COMMENT" not in ours + blocks[0]
    assert "Mozilla Public License" in text


def test_notes_go_in_only_when_asked_for_and_never_into_a_folder(talk, tmp_path, capsys):
    assert "walrus" not in repr(build._talk(talk, False, print))
    assert "minutes." not in repr(build._talk(None, False, print))
    assert main(["site", str(tmp_path / "out"), "--with-notes"]) == 1
    assert "is for one file" in capsys.readouterr().err


def test_another_file_is_not_overwritten_but_an_earlier_build_is(file, tmp_path, capsys):
    (own := tmp_path / "talk.html").write_text("mine")
    assert main(["site", str(own)]) == 1
    assert "did not write" in capsys.readouterr().err and own.read_text() == "mine"
    one_file.require_ours(file)


def test_images_that_cannot_be_made_to_fit_are_named():
    small = {"a.png": b"picture"}
    assert images.fitted(small, print) is small
    with pytest.raises(ValueError, match=r"The largest is map\.svg"):
        images.fitted(small | {"map.svg": b"<svg/>" * 200_000}, print)


def test_the_talk_is_given_from_a_disk(engine, file):
    visitor = Visitor(engine, "")
    visitor.visit(file.as_uri())
    eventually(lambda: visitor.settle().all("h1 math"), "the title's formulas")
    eventually(lambda: visitor.all("[data-python=live], [data-python=failed]"), "Python", 180)
    assert visitor.all("[data-python=live]"), visitor.text("[data-region=status]")
    visitor.press("present").key(Keys.PAGE_DOWN)
    eventually(
        lambda: visitor.run("return document.querySelector('[data-file]').naturalWidth"),
        "the image",
    )
    assert visitor.key(Keys.PAGE_DOWN).readout("most-cubes") == "4"
    assert visitor.key(Keys.PAGE_DOWN).readout("most-cubes") == "3"
    assert visitor.all("[data-region=verdict]")[0].is_displayed()
    visitor.key(Keys.ESCAPE).run("location.hash = '/list-rounding?d=7'")
    eventually(lambda: visitor.all("[data-readout=list-size][data-value='8']"), "another page")
    fetched = visitor.run("return performance.getEntriesByType('resource').map((e) => e.name)")
    assert [name for name in fetched if not name.startswith(("data:", "blob:"))] == []
    assert visitor.errors == []


def test_offline_it_has_its_notes_its_pages_and_a_way_back(new_visitor, file):
    visitor, address = new_visitor(offline=True), file.as_uri()
    page = visitor.page
    page.goto(f"{address}#/lecture?step=1")
    await_python(page)
    notes = visitor.settle().window("notes")
    expect(notes.locator("[data-speaker=notes]")).to_contain_text("walrus")
    expect(notes.locator("[data-speaker=notes] [data-set=true]")).to_have_count(2)
    expect(notes.locator("main")).to_have_css("display", "grid")
    page.get_by_role("link", name="2", exact=True).click()
    visitor.expect_step("", "References")
    visitor.press("↩ Return").expect_step("1 / 4", "The problem")
    expect(visitor.act("pdf").page.locator("[data-region=page]")).to_have_count(8)
    assert not page.locator("[data-region=page] a[href^=file]").count()
    page.get_by_role("link", name="Start", exact=True).click()
    page.wait_for_selector("[data-stage=home]")
    link = visitor.settle().type("d", 3).link
    assert link.startswith(f"{address}#/start?") and "&d=3&" in link
    page.go_back()
    expect(page.locator("[data-region=page]")).to_have_count(8)
    assert {url for url in visitor.requests if not url.startswith(("data:", "blob:"))} == {address}
    visitor.requests.clear()
