"""`replicability estimate`: one file in, one report out."""

import json
import os
import shlex
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO

from replicability_app.data.reading import Reading, flag
from replicability_app.data.report import Agreement, Report, make_report
from replicability_app.data.tables import Question, TableError, read_counts
from replicability_app.data.tables.counts import require_small
from replicability_app.data.tables.layout import READ_AS
from replicability_app.data.tables.sheets import Progress
from replicability_core import coins

STARTED_AS = "REPLICABILITY_COMMAND"  # run.py says here what a person types to start this program
_CHUNK = 4_000_000


def run(file: str, agreement: Agreement, reading: Reading, *, as_json: bool) -> None:
    """Print the report. Bad input raises ValueError, whose message names the cause."""
    coins.sample_size(
        Agreement(agreement.epsilon, agreement.delta).rounding(1), delta=agreement.delta
    )
    name = "standard input" if file == "-" else file
    try:
        with _opened(file) as stream, _progress_line() as progress:
            counts = read_counts(stream, reading, progress)
    except OSError as error:
        raise ValueError(f"cannot read {name}: {error.strerror}") from None
    except Question as question:
        raise ValueError(_asked(name, question, _command(file, agreement, as_json))) from None
    except TableError as error:
        raise ValueError(f"{name}: {error}") from None
    report = make_report(counts, agreement)
    print(json.dumps(report.to_json(), indent=2) if as_json else _as_text(report))
    for note in counts.notes:
        if not note.startswith(READ_AS):
            print(f"note: {note}", file=sys.stderr)
    if not report.guaranteed:
        cause = "doubtful reading" if counts.doubts else "too few tosses"
        print(f"warning: {cause}: {report.shortfall}", file=sys.stderr)


def _command(file: str, agreement: Agreement, as_json: bool) -> list[str]:
    words = ["estimate", file, "--epsilon", str(agreement.epsilon), "--delta", str(agreement.delta)]
    if agreement.certificate is not None:
        words += ["--certificate", str(agreement.certificate)]
    return words + ["--tight"] * agreement.tight + ["--json"] * as_json


def _asked(name: str, question: Question, command: list[str]) -> str:
    """Name every cause, and give each likely reading's counts over the command that makes it."""
    if not question.offers:
        return f"{name}: {question}"
    program = os.environ.get(STARTED_AS, "replicability")
    for_shell = subprocess.list2cmdline if os.name == "nt" else shlex.join
    lines = [f"{name} needs a choice:"]
    lines += [f"  - {cause}" for cause in question.causes]
    lines += ["", "Run the reading that you mean. Above each are its heads and tosses."]
    for reading, counts in question.offers:
        words = list(command)
        for choice, text in reading.given.items():
            words += [f"{flag(choice)}={text}"] if text[0] == "-" else [flag(choice), text]
        lines += ["", f"  # {counts.in_brief}", f"  {program} {for_shell(words)}"]
    return "\n".join(lines)


@contextmanager
def _opened(file: str) -> Iterator[IO[bytes]]:
    """The reader goes over a file more than once, so a pipe is copied to a nameless file."""
    with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as source:
        if file != "-" and Path(file).is_file():
            yield source
            return
        with SpooledTemporaryFile(_CHUNK) as copy:
            while chunk := source.read(_CHUNK):
                copy.write(chunk)
                require_small(copy.tell())
            yield copy


@contextmanager
def _progress_line() -> Iterator[Progress]:
    """On a terminal, show how far a read is once it has taken a second."""
    start, shown = time.monotonic(), ""

    def show(share: float) -> None:
        nonlocal shown
        if sys.stderr.isatty() and time.monotonic() > start + 1:
            shown = f"reading: {share:.0%}"
            print(shown, end="\r", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if shown:
            print(" " * len(shown), end="\r", file=sys.stderr, flush=True)


def _as_text(report: Report) -> str:
    agreement = report.agreement
    rows = [["coin", "heads", "tosses", "missing", "frequency", "estimate"]]
    for coin, frequency, estimate in zip(
        report.counts.coins, report.frequency, report.estimate, strict=True
    ):
        rows.append(
            [coin.name, *(f"{n:,}" for n in coin[1:]), f"{frequency:.6f}", f"{estimate:.6f}"]
        )
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    table = [
        "  ".join([name.ljust(widths[0]), *map(str.rjust, numbers, widths[1:])])
        for name, *numbers in rows
    ]
    method = (
        agreement.method
        if agreement.certificate is None
        else f"certificate {agreement.certificate}"
    )
    enough = f"yes: every coin has the {report.tosses_needed:,} tosses that suffice"
    return "\n".join(
        [
            *table,
            "",
            *(
                f"read as      {note.removeprefix(READ_AS)}"
                for note in report.counts.notes
                if note.startswith(READ_AS)
            ),
            f"settings     epsilon {agreement.epsilon}, delta {agreement.delta}, {method}",
            f"fingerprint  {report.fingerprint}",
            *(
                [f"order        changed by rounding: {report.reordering}"]
                if report.reordering
                else []
            ),
            f"guaranteed   {enough if report.guaranteed else f'no: {report.shortfall}'}",
        ]
    )
