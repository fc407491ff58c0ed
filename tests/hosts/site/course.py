"""The lecture that the site is built with: the stock one, with a question and notes of its own."""

from benchmarks import harness

QUESTION, NOTE = "Guess before the heron lands.", "The exam will ask about the walrus."
_STOCK = (harness.ROOT / "replicability_app/teaching/lectures/built_in/lecture.md").read_text(
    "utf-8"
)
LECTURE = _STOCK.replace("### Ask\n", f"### Ask\n{QUESTION} <!-- {NOTE} --> ", 1).replace(
    "### Notes\n", f"### Notes\n{NOTE} "
)
LECTURE = LECTURE.replace("---\n", f"---\n# {NOTE}\nexam: {NOTE}\n", 1)
