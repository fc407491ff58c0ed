"""No lecture within the size limit may hang the server, or swell in it."""

import base64
import random
import subprocess
import sys

import pytest

from replicability_app import json_text
from replicability_app.engine.request import Request
from replicability_app.engine.response import respond
from replicability_app.hosts.catalog import all_pages
from replicability_app.teaching.lectures.lecture import MAX_BYTES

KNOWN = [
    "## A\n" + "$$ a\n\n" * 16_000,
    "## A\nscene: partition\nreveal: d=3" + " " * 90_000 + "x",
    "## A\n[a]: /" + "x" * 15_000 + "\n\n" + "[a] " * 20_000,
    "## A\n" + ("|a" * 250 + "|\n" + "|-" * 250 + "|\n" + "a\n" * 250 + "\n") * 60,
    "## A\n" + "".join("`" * length + "a" for length in range(1, 420)),
]
PIECES = [
    *("$$ a\n\n", "$a", "$\\frac{", "{", "[", "[a](", "![", "*a", "_", "`", "<", "> ", "- ", "1. "),
    *("- [x] a\n", "{{", "{{d}}", "|a", "|-", "\n", " ", "&", "a=", "## a\n", "### Ask\n", "\\"),
]
STARTS = ["## A\n", "## A\nscene: partition?", "## A\nscene: one-coin\nreveal: ", "---\ntitle: "]


def lectures():
    yield from KNOWN
    chance = random.Random(2304)
    for _ in range(30):
        unit = "".join(chance.choices(PIECES, k=chance.randint(1, 3)))
        yield (chance.choice(STARTS) + unit * MAX_BYTES)[:MAX_BYTES]


def read_them_all():
    """In a process of its own, which the system ends if it passes a cap."""
    import resource

    for text in lectures():
        used = resource.getrusage(resource.RUSAGE_SELF)
        resource.setrlimit(resource.RLIMIT_CPU, (int(used.ru_utime + used.ru_stime) + 15, -1))
        print(repr(text[:60]), flush=True)
        opening = {"act": "open", "with": base64.b64encode(text.encode()).decode()}
        frame = respond(all_pages()["lecture"], Request({}, [opening]))
        assert len(json_text.write(frame)) < 60 * MAX_BYTES
        assert resource.getrusage(resource.RUSAGE_SELF).ru_maxrss < 700_000  # kB


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
def test_seeded_hostile_lectures_stay_under_caps_on_time_and_memory():
    program = f"from {__name__} import read_them_all; read_them_all()"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-200:] + done.stderr[-2000:]
