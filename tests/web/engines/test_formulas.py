from tests.web.engines.visitor import eventually

RELATIONS = """return [...document.querySelectorAll("[data-now] .katex-html .col-align-l .mrel")]
  .filter((each) => each.textContent === "≤")
  .map((each) => each.getBoundingClientRect()).map(({ x, y }) => [Math.round(x), Math.round(y)]);"""
FONT = (
    "return [...document.fonts].some((f) => /KaTeX_Math/.test(f.family) && f.status === 'loaded')"
)


def test_a_chain_of_inequalities_lines_up_in_our_own_font(visitor):
    visitor.open("paper?view=steps&step=lemma-3-5&line=3")
    eventually(lambda: visitor.run(FONT) and visitor.run(RELATIONS), "the formula")
    first, second, _ = visitor.run(RELATIONS)
    assert abs(first[0] - second[0]) <= 1 and second[1] > first[1] + 10
    assert visitor.all("[data-now] math") and not visitor.all("[data-set=false]")
