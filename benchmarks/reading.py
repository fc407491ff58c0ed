"""Reading a user's file, against a bare `pandas.read_csv`."""

import io
from functools import partial

import numpy as np
import pandas as pd

from benchmarks.report import Report, best_times
from replicability_app.data.tables import read_counts


def wide(rows: int, coins: int, symbols: bytes) -> bytes:
    cells = np.full((rows, 2 * coins), ord(","), np.uint8)
    cells[:, ::2] = np.random.default_rng(0).choice(list(symbols), (rows, coins))
    cells[:, -1] = ord("\n")
    return ",".join(f"coin {i}" for i in range(coins)).encode() + b"\n" + cells.tobytes()


def long(rows: int) -> bytes:
    lines = np.array([f"coin {i},{word}\n" for i in range(10) for word in ("heads", "tails")], "S")
    return b"coin,outcome\n" + np.random.default_rng(0).choice(lines, rows).tobytes()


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
        ours, bare = best_times(partial(read_counts, data), partial(with_pandas, data), repeat=3)
        report.at_most(
            f"10 million cells, {name} / pandas.read_csv", ours / bare, 3, f"{ours:.2f} s"
        )
    sizes = (partial(read_counts, wide(rows, 10, b"01")) for rows in (10**6, 10**7))
    small, large = best_times(*sizes, repeat=3)
    report.at_most("100 million cells (200 MB) / 10 million", large / small, 13, f"{large:.1f} s")
    return report.missed


if __name__ == "__main__":
    raise SystemExit(main())
