"""Python's time for a frame on the three main pages, over that of an earlier release.

Each release runs in a process of its own, in turns, and gets the same drags.
"""

import io
import json
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from benchmarks import harness
from benchmarks.report import Report, medians

EARLIER = "93dfbff"
DRAGS = {
    "home": ["epsilon", "offset"],
    "partition": ["shift", "point"],
    "list-rounding": ["epsilon", "delta", "bias"],
}
_PROGRAM = """
import json, statistics, sys, time
from replicability_app import json_text
from replicability_app.hosts.catalog import all_pages
try:
    from replicability_app.engine.request import Request
    from replicability_app.engine.response import respond
except ImportError:
    from replicability_app.engine.answer import answer as respond
    from replicability_app.engine.question import Question as Request

def text(setting, t):
    points = {"offset": (t / 30, -t / 40), "point": (1 + t, 1 + t / 2), "bias": (0.4 + t / 9, 0.5)}
    numbers = {"epsilon": [0.05 + t / 5], "delta": [0.01 + t / 5], "shift": [t]}
    return ",".join(f"{x:.4f}" for x in (points | numbers)[setting])

seen = {}
for name, settings in json.loads(sys.argv[1]).items():
    page, middles = all_pages()[name], []
    for setting in settings:
        values, times = dict(respond(page, Request({}, [])).values), []
        for step in range(80):
            start = time.process_time()
            frame = respond(page, Request(values, [{"set": {setting: text(setting, step / 80)}}]))
            json_text.write(frame)
            times.append(time.process_time() - start)
            assert not frame.notices, frame.notices
            values |= frame.values
        middles.append(statistics.median(times))
    seen[name] = statistics.mean(middles)
print(json.dumps(seen))
"""


def seconds_in(folder: Path) -> dict[str, float]:
    command = [sys.executable, "-c", _PROGRAM, json.dumps(DRAGS)]
    seen: dict[str, float] = json.loads(subprocess.check_output(command, cwd=folder))
    return seen


def main() -> int:
    report = Report()
    with tempfile.TemporaryDirectory() as folder:
        packed = subprocess.check_output(["git", "archive", EARLIER], cwd=harness.ROOT)
        with tarfile.open(fileobj=io.BytesIO(packed)) as archive:
            archive.extractall(folder, filter="data")

        def run() -> dict[str, float]:
            before, now = seconds_in(Path(folder)), seconds_in(harness.ROOT)
            return {n: now[n] / before[n] for n in DRAGS} | {f"{n} ms": 1e3 * now[n] for n in DRAGS}

        seen = medians(run)
    for name in DRAGS:
        report.at_most(f"{name}, over {EARLIER}", seen[name], 0.4, f"{seen[f'{name} ms']:.1f} ms")
    return report.missed


if __name__ == "__main__":
    raise SystemExit(main())
