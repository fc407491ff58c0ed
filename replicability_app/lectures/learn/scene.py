"""One path for a student alone."""

from replicability_app.lectures.player import Player


class LearnScene(Player):
    name = "learn"
    lasting = True
    prompt = "Try things out, and then pick an answer."
    ending = """\
You have seen why labs disagree, how bricks bring them down to d+1 answers, why no shorter list will
do, and how a few shared bits make them agree.

- [Find the best shifts yourself](/partition?d=3&mode=challenge)
- [Watch δ at work](/list-rounding?delta=0.3&bias=riskiest&bound=sharp)
- [See what it all costs](/costs)
- [Try it on real data](/your-data)
"""
