"""What the browser's worker calls. This module runs under Pyodide."""

import io
import time
from collections.abc import Callable

from replicability_app import json_text
from replicability_app.data.uploads import read_upload
from replicability_app.engine.answer import answer, results_csv
from replicability_app.engine.question import read_question
from replicability_app.hosts.catalog import all_pages


def ask(scene: str, body: str) -> str:
    start = time.perf_counter()
    try:
        question = read_question(body)
    except ValueError as error:
        return json_text.write({"refused": str(error)}).decode()
    frame = answer(all_pages()[scene], question)
    return json_text.write({"frame": frame, "ms": (time.perf_counter() - start) * 1e3}).decode()


def results(scene: str, body: str) -> str:
    return results_csv(all_pages()[scene], read_question(body)).decode()


def read(data: memoryview, options: str, progress: Callable[[float], None]) -> str:
    counts = read_upload(io.BytesIO(data), json_text.read(options), progress)
    return json_text.write(counts).decode()
