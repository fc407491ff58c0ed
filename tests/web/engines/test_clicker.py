import pytest
from selenium.webdriver import Keys

from replicability_app.teaching.lectures.shelf import built_in
from tests.web.engines.visitor import eventually

# Keys that go forward, each with one that goes back.
CLICKERS = {
    "page keys": [(Keys.PAGE_DOWN, Keys.PAGE_UP)],
    "arrows and space": [
        (Keys.ARROW_RIGHT, Keys.ARROW_LEFT),
        (Keys.ARROW_DOWN, Keys.ARROW_UP),
        (Keys.SPACE, Keys.ARROW_LEFT),
    ],
}


def await_step(visitor, number, reveal):
    step = built_in("lecture").steps[number - 1].id

    def reached():
        settings = visitor.settings
        return (settings.get("step"), settings.get("reveal")) == (step, str(reveal))

    eventually(reached, f"step={step}&reveal={reveal}")
    assert visitor.settle().text("[data-region=count]").startswith(f"{number} / ")


@pytest.mark.parametrize("clicker", CLICKERS)
def test_a_clicker_runs_the_lecture_even_after_a_slider_was_touched(visitor, clicker):
    visitor.open("lecture", host="").press("present")

    def reveal_and_hide_again():
        for forward, back in CLICKERS[clicker]:
            await_step(visitor.key(forward), 1, 1)
            assert visitor.text("[data-region=verdict]")
            await_step(visitor.key(back), 1, 0)
            assert not visitor.text("[data-region=verdict]")

    reveal_and_hide_again()
    track = visitor.all("input[type=range][name=epsilon]")[0]
    with visitor.holding(visitor.place(track, 0.7)):
        eventually(lambda: visitor.settings["epsilon"] != "0.1", "the slider to move")
    epsilon = visitor.settle().settings["epsilon"]
    reveal_and_hide_again()
    assert visitor.settings["epsilon"] == epsilon

    forward, back = CLICKERS[clicker][0]
    await_step(visitor.key(forward).key(forward), 2, 0)
    await_step(visitor.key(back), 1, 1)


def test_a_slider_reached_by_tab_keeps_its_arrows_while_presenting(visitor):
    visitor.open("lecture", host="").press("present")
    on_slider = "return document.activeElement.matches('input[type=range][name=d]')"
    eventually(lambda: visitor.key(Keys.TAB).run(on_slider), "Tab to reach the slider", 20)
    visitor.key(Keys.ARROW_RIGHT)
    eventually(lambda: visitor.settings.get("d") == "3", "the slider to move")
    await_step(visitor, 1, 0)
