"""Reading a user's file: its speed in processor time, and its memory."""

import io
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from functools import partial
from unittest.mock import patch

import numpy as np
import openpyxl
import pandas as pd

from benchmarks.report import Report
from replicability_app.data.tables import MAX_BYTES, accelerators, read_counts

# Prints the megabytes by which reading a file raises a fresh process's peak, on Linux.
_MEMORY = """
import pathlib, re, sys
from replicability_app.data.tables import read_counts
def peak():
    return int(re.search(r"VmHWM:\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[1])
idle = peak()
read_counts(open(sys.argv[1], "rb"))
print((peak() - idle) / 1000)
"""


def wide(rows: int, coins: int, symbols: bytes) -> bytes:
    cells = np.full((rows, 2 * coins), ord(","), np.uint8)
    cells[:, ::2] = np.random.default_rng(0).choice(list(symbols), (rows, coins))
    cells[:, -1] = ord("\n")
    return ",".join(f"coin {i}" for i in range(coins)).encode() + b"\n" + cells.tobytes()


def long(rows: int) -> bytes:
    lines = np.array([f"coin {i},{word}\n" for i in range(10) for word in ("heads", "tails")], "S")
    return b"coin,outcome\n" + np.random.default_rng(0).choice(lines, rows).tobytes()


def workbook(rows: int) -> bytes:
    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    sheet.append([f"coin {i}" for i in range(10)])
    for row in np.random.default_rng(0).integers(2, size=(rows, 10)).tolist():
        sheet.append(row)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def best_times(*functions: Callable[[], object], repeat: int = 3) -> list[float]:
    timers = [timeit.Timer(function, timer=time.process_time) for function in functions]
    rounds = [[timer.timeit(1) for timer in timers] for _ in range(repeat)]
    return [min(times) for times in zip(*rounds, strict=True)]


def megabytes(data: bytes) -> float:
    with tempfile.NamedTemporaryFile() as file:
        file.write(data)
        file.flush()
        return float(subprocess.check_output([sys.executable, "-c", _MEMORY, file.name]))


def plainly(data: bytes) -> None:
    with patch.object(accelerators, "library", lambda name: None):
        read_counts(data)


def with_pandas(data: bytes) -> pd.DataFrame:
    return pd.read_csv(io.BytesIO(data))


def main() -> int:
    report = Report()
    files = {
        "10 coins of 0/1": wide(10**6, 10, b"01"),
        "10 coins of H/T": wide(10**6, 10, b"HT"),
        "1,000 coins": wide(10**4, 1000, b"01"),
        "a row per toss": long(5 * 10**6),
    }
    for name, data in files.items():
        ours, bare = best_times(partial(read_counts, data), partial(with_pandas, data))
        report.at_most(
            f"10 million cells, {name} / pandas.read_csv", ours / bare, 3, f"{ours:.2f} s"
        )
    sizes = (partial(read_counts, wide(rows, 10, b"01")) for rows in (10**6, 10**7))
    small, large = best_times(*sizes, repeat=1)
    report.at_most("100 million cells (200 MB) / 10 million", large / small, 13, f"{large:.1f} s")
    even = wide(600_000, 10, b"01")
    regular, ragged, plain = best_times(
        partial(read_counts, even), partial(read_counts, even + b"1,0\n"), partial(plainly, even)
    )
    report.at_most("12 MB with one short row / without", ragged / regular, 2, f"{ragged:.2f} s")
    report.note("12 MB with no pyarrow / with it", plain / regular, f"{plain:.2f} s")
    book = workbook(40_000)
    fast, plain = best_times(partial(read_counts, book), partial(plainly, book), repeat=1)
    report.note("400,000 cells of xlsx with no calamine / with it", plain / fast, f"{fast:.2f} s")
    if sys.platform == "linux":
        column = b"a\n" + b"1\n0\n" * (MAX_BYTES // 4 - 1)
        report.at_most("MB above idle, for 250 MB in one column", megabytes(column), 500)
    return report.missed


if __name__ == "__main__":
    raise SystemExit(main())
