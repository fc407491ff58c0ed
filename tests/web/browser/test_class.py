import os
import signal

import pytest
from playwright.sync_api import expect

from benchmarks import harness
from tests.teaching.test_polls import TALK
from tests.web.browser.phones import expect_labs, join_address, joined
from tests.web.browser.test_access import violations
from tests.web.browser.visitor import CLIPBOARD, PHONE


@pytest.fixture
def url(classroom_server):
    return classroom_server.url


@pytest.fixture
def projector(new_visitor, url):
    return new_visitor(url, **CLIPBOARD).open("class").act("start-class")


def test_no_address_holds_the_key_or_the_truth(new_visitor, url):
    projector = new_visitor(url, **CLIPBOARD).open("class").more().type("truth", "0.271, 0.828")
    projector.act("start-class").act("copy-link")
    expect(projector.page.get_by_text("Link copied.")).to_be_visible()
    copied = projector.page.evaluate("navigator.clipboard.readText()")
    key = projector.page.evaluate("localStorage['replicability:secret:teacher']")
    shown = [copied, projector.link, projector.page.content(), *projector.requests]
    assert len(key) == 32 and not any(key in each for each in shown)
    assert "0.271" not in copied + projector.link + projector.page.inner_text(
        "[data-region=screen]"
    )
    student = new_visitor(url).open(copied)
    expect(student.button("start-class")).to_be_visible()
    assert student.page.locator("a[data-join]").count() == 0
    projector.page.reload()
    assert "(0.271, 0.828)" in projector.settle().act("simulate").act("reveal-truth").verdict


def test_a_student_types_the_code_and_real_counts(new_visitor, url, projector):
    page = new_visitor(url, **PHONE).page
    page.goto(f"{url}/join/")
    for code in ("AEIOU", projector.page.inner_text("[data-code]").lower()):
        page.get_by_label("The code on the projector").fill(code)
        page.get_by_role("button", name="Join").tap()
        expect(page.locator("[data-notice]:visible, [data-lab]")).to_be_visible()
    page.locator("[data-action=type-counts]").tap()
    for name, count in {"tosses": "20", "heads-1": "9", "heads-2": "21"}.items():
        page.locator(f"[name={name}]").fill(count)
    page.locator("[data-action=send-counts]").tap()
    expect(page.locator("[data-notice]")).to_contain_text("from 0 to 20")
    assert violations(page, "body") == []
    page.locator("[name=heads-2]").fill("12")
    page.locator("[data-action=send-counts]").tap()
    expect(page.locator("[data-estimate]")).to_have_text("(0.45, 0.6)")
    expect(page.get_by_text("no better than answering 1/2")).to_be_in_viewport()
    expect_labs(projector, 1)
    projector.more().act("roll").act("remove-1")
    expect(page.get_by_text("taken your lab out")).to_be_visible()
    expect_labs(projector, 0)


def test_a_phones_page_is_small_and_plain(new_visitor, projector):
    phone = joined(new_visitor, join_address(projector))
    sizes = "performance.getEntries().map((entry) => entry.decodedBodySize ?? 0)"
    assert 10_000 < sum(phone.page.evaluate(sizes)) < 250_000
    assert all("/join/" in each or "/stage/" in each for each in phone.requests)
    assert phone.page.context.cookies() == []
    assert phone.page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_phone_with_no_storage_is_still_one_lab(new_visitor, projector):
    page = new_visitor(**PHONE).page
    page.add_init_script("Object.defineProperty(window, 'localStorage', { get: () => nothing })")
    page.goto(join_address(projector))
    page.locator("[data-action=toss]").tap()
    expect_labs(projector, 1)
    page.reload()
    expect(page.locator("[data-estimate]")).to_be_visible()
    assert projector.page.locator("[data-joined]").get_attribute("data-joined") == "1"


def test_phones_and_projector_carry_on_after_the_server_is_killed(new_visitor, tmp_path):
    kept = {"REPLICABILITY_DATA": str(tmp_path)}
    with harness.server(harness.CLASSROOM, env=kept) as server:
        projector = new_visitor(server.url).open("class").act("start-class")
        early, late = (joined(new_visitor, join_address(projector)) for _ in range(2))
        early.button("toss").tap()
        expect_labs(projector, 1)
        os.kill(server.pid, signal.SIGKILL)
    expect(late.page.locator("[data-notice]")).to_contain_text("trying again")
    late.button("toss").tap()
    with harness.server(harness.CLASSROOM, port=server.port, env=kept):
        expect_labs(projector, 2)
        projector.act("bricks")
        for phone in (early, late):
            expect(phone.page.locator("[data-region=letter]")).to_be_visible()
            expect(phone.page.locator("[data-notice]")).to_be_hidden()
        assert projector.notices == []


def test_a_poll_in_a_lecture(new_visitor, url):
    projector = new_visitor(url).open("lecture").drop(TALK)
    expect(projector.heading).to_contain_text("Which is larger?")
    expect(projector.act("invite").page.get_by_alt_text("join the class")).to_be_visible()
    phones = [joined(new_visitor, join_address(projector)) for _ in range(2)]
    projector.key("Escape")
    for phone in phones:
        phone.page.locator("[data-option]").first.tap()
    expect(projector.button("invitation")).to_contain_text("2 of 2 voted")
    handout = projector.window("handout")
    handout.get_by_label("With answers").check()
    expect(handout.get_by_text("The list has four.")).to_be_visible()
    handout.close()
    assert phones[0].page.locator("[data-poll=open]").count() == 1
    assert violations(phones[0].page, "body") == []
    for page in (projector.key("PageDown").page, phones[0].page):
        expect(page.locator("[data-option] output")).to_have_text(["2 votes", "0 votes"])
        assert page.locator("[data-option=right]").count() == 0
    projector.key("PageDown")
    expect(phones[0].page.locator("[data-option=right], [data-option=wrong]")).to_have_count(2)


def test_phones_follow_one_tab_until_another_takes_them(new_visitor, projector):
    phone = joined(new_visitor, join_address(projector))
    second = projector.new_tab().open("lecture")
    expect(phone.button("toss")).to_be_visible()
    second.act("take-phones")
    expect(phone.page.locator("[data-poll=open]")).to_be_visible()


def test_a_press_in_mid_flight_leaves_no_dot_on_the_way(projector):
    projector.act("simulate")
    for title in ("Tossing on", "With a certificate"):
        projector.button("certificate").click()
        expect(projector.panel("class")).to_contain_text(title)
    assert projector.act("reveal-truth").settings["round"] == "1"


@pytest.mark.parametrize("interruption", ["reload", "reveal-truth", "simulate", "roll"])
def test_phones_get_their_answers_though_the_bits_are_cut_short(
    new_visitor, projector, interruption
):
    phone = joined(new_visitor, join_address(projector))
    phone.button("toss").tap()
    projector.more().button("certificate").click()
    expect(projector.panel("class")).to_contain_text("Tossing on")
    if interruption == "reload":
        projector.page.reload()
    else:
        projector.button(interruption).click()
    expect(phone.page.locator("[data-region=letter]")).to_contain_text("With a certificate")
    for screen in (phone.page, projector.page.locator("[data-region=verdict]")):
        expect(screen.get_by_text("The true bias is")).to_have_count(
            int(interruption == "reveal-truth")
        )


def test_the_projector_fits_a_small_screen_at_every_step(new_visitor, url):
    projector = new_visitor(url, viewport={"width": 1024, "height": 768}, reduced_motion="reduce")
    page = projector.open("class?d=2&present=1").act("start-class").act("simulate").page
    assert page.get_by_alt_text("join the class").bounding_box()["width"] > 1024 / 4
    for _ in range(5):
        for part in ("[data-region=verdict]", "[data-region=tools]:has([data-action=csv])"):
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
        assert projector.panel("class").bounding_box()["height"] > 768 / 2
        projector.key("PageDown")
    assert "The true bias is" in projector.verdict
    assert violations(projector.act("new-round").page) == []


def test_a_round_with_sockets_blocked(new_visitor, url):
    projector = new_visitor(url, reduced_motion="reduce").open("class?d=2").act("start-class")
    phone = new_visitor(url, **PHONE)
    phone.page.route_web_socket("**/stage/phone/*", lambda socket: socket.close())
    phone.page.goto(join_address(projector))
    phone.page.locator("[data-action=toss]").tap()
    expect_labs(projector, 1)
    projector.act("bricks")
    expect(phone.page.locator("[data-region=letter]")).to_contain_text("On bricks")


def test_a_double_click_on_truth_does_not_start_a_new_round(projector):
    projector.act("simulate").button("reveal-truth").dblclick(delay=120)
    assert "The true bias is" in projector.settle().verdict
