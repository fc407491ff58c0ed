import pytest
from playwright.sync_api import expect

from benchmarks import harness
from tests.web.browser.phones import expect_labs, join_address, joined

pytestmark = pytest.mark.in_app


def test_a_classroom_under_a_base_path(new_visitor):
    base = {"STREAMLIT_SERVER_BASE_URL_PATH": "course/week-3"}
    with harness.server(harness.CLASSROOM, env=base) as server:
        url = f"{server.url}/course/week-3"
        lecturer, student = (
            new_visitor(url).open("partition?d=5"),
            new_visitor(url).open("partition"),
        )
        assert (lecturer.readout("cubes-met"), student.readout("cubes-met")) == ("6", "3")
        assert student.switch_to("Start", "home").type("d", 3).link.startswith(url)
        assert new_visitor(url).open(student.link).readout("distinct-outputs") == "4"
        embedded = new_visitor(url).open("embed/partition?d=5")
        assert embedded.readout("cubes-met") == "6"
        assert all("/course/week-3/" in each for each in embedded.requests if "://" in each)
        code = lecturer.act("qr").page.get_by_alt_text("A QR code of this scene's link")
        expect(code).to_be_visible()
        assert code.evaluate("image => image.decode().then(() => true)")
        address = join_address(lecturer.open("class").act("start-class"))
        phone = joined(new_visitor, address)
        phone.button("toss").tap()
        expect_labs(lecturer, 1)
        assert all("/course/week-3/" in each for each in phone.requests)
        invitation = server.log.read_text()
    assert f"Students can open {url}" in invitation
    assert "Anyone on this network can connect" in invitation
    assert "█" in invitation


def test_the_scene_comes_back_after_a_server_restart(new_visitor):
    with harness.server() as server:
        visitor = new_visitor(server.url).open("list-rounding?d=4").type("epsilon", 0.2)
    visitor.slider("d").fill("6")
    expect(visitor.page.locator("[data-notice]")).to_contain_text("not answering")
    with harness.server(port=server.port):
        assert visitor.settle().readout("list-size") == "7"
        expect(visitor.page.get_by_test_id("stApp")).to_have_attribute(
            "data-test-connection-state", "CONNECTED"
        )
        visitor.page.wait_for_timeout(1500)
        assert (visitor.settle().settings["d"], visitor.settings["epsilon"]) == ("6", "0.2")
        assert visitor.notices == []


def test_page_switches_leave_one_stage_and_the_same_3d_view(visitor):
    first = visitor.open("partition?d=3").open("sperner?d=3").picture
    for _ in range(5):
        visitor.switch_to("Partition", "partition").switch_to("Sperner", "sperner")
    assert visitor.page.locator("[data-stage]").count() == 1
    assert visitor.picture == first
