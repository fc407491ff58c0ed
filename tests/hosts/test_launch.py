"""What a launch prints, and the browser that it opens."""

import sys
import time

import pytest

from benchmarks import harness
from tests.hosts.client import fetch

# Stands in for the browser, and reports what it finds at the moment when it is opened.
LAUNCH = """
import runpy, sys, urllib.request, webbrowser

def visit(url):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    print("opened", url, opener.open(url).status, flush=True)
    return True

webbrowser.open = visit
runpy.run_module(sys.argv.pop(1), run_name="__main__")
"""

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("command", "base", "opens"),
    [
        ("replicability_app --port", "", True),
        ("replicability_app --classroom --address 127.0.0.1 --port", "/course", True),
        ("replicability_app --no-browser --port", "", False),
        ("streamlit run app.py --server.headless false --server.port", "", True),
    ],
)
def test_a_launch_prints_the_address_and_opens_it(command, base, opens, tmp_path):
    env = {"STREAMLIT_SERVER_BASE_URL_PATH": base, "HOME": str(tmp_path)}
    with harness.server([sys.executable, "-c", LAUNCH, *command.split()], env=env) as server:
        assert fetch(server.port, f"{base}/").status == 200
        deadline = time.monotonic() + (30 if opens else 1)
        while "opened" not in server.log.read_text() and time.monotonic() < deadline:
            time.sleep(0.1)
        printed = server.log.read_text()
    assert f"Replicability Explorer is at {server.url}{base}\n" in printed
    assert printed.count("opened") == printed.count(f"opened {server.url}{base} 200") == opens
    assert "streamlit" not in printed.lower()
