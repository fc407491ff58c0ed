"""`replicability estimate`: one file in, one report out."""

import json
import sys
from pathlib import Path

from replicability_app.data.report import Agreement, Report, make_report
from replicability_app.data.tables import MAX_BYTES, TableError, read_counts
from replicability_app.data.tables.counts import require_small
from replicability_core import coins


def run(file: str, agreement: Agreement, *, coin: str, outcome: str, as_json: bool) -> None:
    """Print the report. Bad input raises ValueError, whose message is one line."""
    coins.sample_size(
        Agreement(agreement.epsilon, agreement.delta).rounding(1), delta=agreement.delta
    )
    name = "standard input" if file == "-" else file
    try:
        counts = read_counts(_contents(file), coin=coin, outcome=outcome)
    except OSError as error:
        raise ValueError(f"cannot read {name}: {error.strerror}") from None
    except TableError as error:
        raise ValueError(f"{name}: {error}") from None
    report = make_report(counts, agreement)
    print(json.dumps(report.to_json(), indent=2) if as_json else _as_text(report))
    for note in counts.notes:
        print(f"note: {note}", file=sys.stderr)
    if not report.guaranteed:
        print(f"warning: too few tosses: {report.shortfall}", file=sys.stderr)


def _contents(file: str) -> bytes:
    if file == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    require_small(Path(file).stat().st_size)
    with Path(file).open("rb") as stream:
        return stream.read(MAX_BYTES + 1)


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
    enough = f"yes: every coin has the {report.tosses_needed:,} tosses needed"
    return "\n".join(
        [
            *table,
            "",
            f"settings     epsilon {agreement.epsilon}, delta {agreement.delta}, {method}",
            f"fingerprint  {report.fingerprint}",
            f"guaranteed   {enough if report.guaranteed else f'no: {report.shortfall}'}",
        ]
    )
