"""One path for a student alone."""

from replicability_app.engine.scene import Menu
from replicability_app.teaching.lectures.deck_page import DeckPage


class LearnPage(DeckPage):
    name, menu = "learn", Menu("", "Learn", 1)
    persistent = True
    prompt = "Try things out, and then pick an answer."
    ending = """\
You have seen why labs disagree, how bricks bring them down to d+1 answers, why no shorter list will
do, and how a few shared bits make them agree.

- [Read the proofs](/paper)
- [Find the best shifts yourself](/partition?d=3&mode=challenge)
- [Watch δ at work](/list-rounding?delta=0.3&bias=riskiest&bound=sharp)
- [See what it all costs](/costs)
- [Try it on real data](/your-data)
"""
