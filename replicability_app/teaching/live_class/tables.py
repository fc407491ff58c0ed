"""The labs as a list to remove strays from, and every round as rows to download."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from replicability_app import text
from replicability_app.drawing.marks import Floats
from replicability_app.engine.view import Button, Cell, Panel, Table
from replicability_app.teaching.live_class import experiment
from replicability_app.teaching.rooms.snapshot import Room, Roster, Round, Way

_ROUNDED: tuple[Way, ...] = ("grid", "bricks", "certificate")


def strayness(labs: Roster) -> Floats:
    """Return how far each lab lies from the class's median. The truth plays no part."""
    estimates = experiment.frequencies(labs.first)
    middle = np.median(estimates, axis=0) if len(estimates) else 0
    return np.asarray(np.abs(estimates - middle).max(axis=1))


def roll(round_: Round, labs: Roster) -> Panel:
    estimates, rows = experiment.frequencies(labs.first), []
    for i in np.argsort(-strayness(labs), kind="stable").tolist():
        name, action = labs.names[i], "restore" if labs.removed[i] else "remove"
        change = {"act": action, "with": [round_.number, name]}
        button = Button(f"{action}-{name}", action.capitalize(), change)
        row: list[Cell | Button] = [name, text.vector(estimates[i], 3, 3), button]
        rows.append(row)
    table = Table(["Lab", "Estimate", "Stray?"], rows)
    words = "The labs, with those furthest from the rest first."
    return Panel("roll", "Furthest from the rest", words, table=table, weight=0.62, main=True)


def results(rounds: Sequence[tuple[Round, Roster]]) -> Iterator[Sequence[Cell]]:
    """Yield a row for each lab in each round. A truth that is still hidden is left out."""
    d = max(round_.plan.d for round_, _ in rounds)

    def columns(name: str) -> list[str]:
        return [f"{name} {coin}" for coin in range(1, d + 1)]

    def padded(cells: Iterable[Cell]) -> list[Cell]:
        return [*cells, *[""] * d][:d]

    yield [
        *("round", "lab", "source", "removed", "d", "epsilon", "delta"),
        *("tosses", *columns("heads"), *columns("estimate")),
        *("r", "tosses with r", *columns("heads with r")),
        *(name for way in _ROUNDED for name in (f"{way} letter", *columns(way))),
        *columns("truth"),
    ]
    for round_, labs in rounds:
        plan, over = round_.plan, round_.revealed or round_ is not rounds[-1][0]
        truth = padded(round_.secret.truth.round(12).tolist() if over else [])
        drawn = round_.certificate is not None
        estimates = experiment.frequencies(labs.first).tolist()
        answers = [
            _answer_cells(round_, labs, way, d) if drawn or way != "certificate" else None
            for way in _ROUNDED
        ]
        for i, name in enumerate(labs.names):
            yield [
                *(round_.number, name, labs.sources[i], int(labs.removed[i])),
                *(plan.d, plan.epsilon, plan.delta, int(labs.first.tosses[i])),
                *padded(labs.first.heads[i].tolist()),
                *padded(estimates[i]),
                "" if round_.certificate is None else round_.certificate,
                *(int(labs.longer.tosses[i]), *padded(labs.longer.heads[i].tolist())),
                *(cell for each in answers for cell in (each[i] if each else [""] * (d + 1))),
                *truth,
            ]


def _answer_cells(round_: Round, labs: Roster, way: Way, width: int) -> list[list[Cell]]:
    outcome = experiment.outcome_of(round_, labs, way)
    blanks = [""] * (width - round_.plan.d)
    pairs = zip(outcome.letters.tolist(), outcome.outputs.round(12).tolist(), strict=True)
    return [[text.letter(letter), *output, *blanks] for letter, output in pairs]


def with_votes(room: Room) -> Iterator[Sequence[Cell]]:
    """Yield the rounds, and under them a row for each choice of each poll. Each row says in which
    run it was made. All runs but the present one count as rehearsals."""

    def run_cells(run: int | None) -> list[Cell]:
        cells: list[Cell] = ["", ""] if run is None else [run + 1, int(run != room.run)]
        return cells[: len(about_runs)]

    about_runs = ["run", "rehearsal"] if room.tallies or room.last_run else []
    header, *rows = list(results(room.rounds)) if room.rounds else [()]
    runs = {round_.number: round_.run for round_, _ in room.rounds}
    extra = ["poll", "choice", "votes"] if room.tallies else []
    yield [*header, *extra, *about_runs]
    yield from ([*row, *[""] * len(extra), *run_cells(runs[int(row[0])])] for row in rows)
    for each in room.tallies:
        yield [*[""] * len(header), each.question, each.choice, each.votes, *run_cells(each.run)]
