"""A server on loopback and a headless Chromium, for the benchmarks and the browser tests."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil
from playwright.sync_api import Browser, Page, sync_playwright

ROOT = Path(__file__).resolve().parents[1]
APP = (sys.executable, "-m", "replicability_app", "--no-browser", "--port")
CLASSROOM = (*APP[:-1], "--classroom", "--address", "127.0.0.1", "--port")
_CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
]


@dataclass(frozen=True)
class Server:
    port: int
    pid: int
    log: Path

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"


def unused_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def _listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def server(
    command: Sequence[str] = APP,
    *,
    port: int | None = None,
    cwd: Path = ROOT,
    env: Mapping[str, str] | None = None,
) -> Iterator[Server]:
    """Run a command that takes a port as its last argument. No HTTP request is made to it.
    Unless `env` says where, its rooms go in a folder that ends with it."""
    port = port or unused_port()
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "server.log")
        with log.open("w") as output:
            process = subprocess.Popen(
                [*command, str(port)],
                cwd=cwd,
                env={
                    **os.environ,
                    "PYTHONUNBUFFERED": "1",
                    "REPLICABILITY_DATA": folder,
                    **(env or {}),
                },
                stdout=output,
                stderr=subprocess.STDOUT,
            )
        try:
            deadline = time.monotonic() + 90
            while not _listening(port):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"the server did not start:\n{log.read_text()}")
                time.sleep(0.1)
            yield Server(port, process.pid, log)
        finally:
            process.terminate()
            try:
                process.wait(10)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()


@contextmanager
def classroom(env: Mapping[str, str] | None = None) -> Iterator[Server]:
    """Run the app with `--classroom`, once it has started all that it needs."""
    with server(CLASSROOM, env=env) as running:
        process = psutil.Process(running.pid)
        while True:
            family = [process, *process.children()]
            for each in family:
                each.cpu_percent()
            time.sleep(0.5)
            if family[1:] and sum(each.cpu_percent() for each in family) < 10:
                break
        yield running
        if "Traceback" in (log := running.log.read_text()):
            raise RuntimeError(log)


def megabytes(running: Server, *, helpers: bool = True) -> float:
    process = psutil.Process(running.pid)
    family = [process, *(process.children() if helpers else [])]
    return sum(each.memory_info().rss for each in family) / 1e6


def find_chromium() -> str | None:
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    # The shell has no browser window to build for each visitor, which is most of a test's time.
    shell = "CHROMIUM" not in os.environ and shutil.which("chromium-headless-shell")
    if not (path := shell or find_chromium()):
        raise SystemExit("Chromium is not on PATH. Install it, or set CHROMIUM to its path.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_CHROMIUM_FLAGS)
        try:
            yield browser
        finally:
            browser.close()


def settle(page: Page) -> None:
    """Wait until the stage has drawn the answer to every change."""
    page.wait_for_selector("[data-stage][data-busy=false]", timeout=60_000)
