"""Opening a lecture's text, as a deck and on its page."""

import base64

from replicability_app.engine.request import Request
from replicability_app.engine.response import respond
from replicability_app.hosts.catalog import all_pages
from replicability_app.markup.html import plain
from replicability_app.teaching.lectures.dealing import deck_of, problems_of
from replicability_app.teaching.lectures.format.reading import read

NEXT, BACK = {"act": "next"}, {"act": "back"}


def opening(text):
    return {"act": "open", "with": base64.b64encode(text.encode()).decode()}


def frame(name, values, *changes, work=None):
    return respond(
        all_pages()[name],
        Request(values, list(changes), work={} if work is None else {"draft": work}),
    )


def deck(text):
    return deck_of(read(text))


def steps(text):
    """Return each step's last click."""
    whole = deck(text)
    return [whole.last_of(step) for step in whole.steps][:-1]


def shown(click):
    """Return the HTML of a click's prose and question."""
    return "\n".join([*(f"{p.heading}\n{p.html}" for p in click.paragraphs), click.question])


def words(click):
    return plain(shown(click))


def problems(text):
    return [str(problem) for problem in problems_of(read(text))]
