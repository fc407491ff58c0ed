"""What the browser calls where there is no server: under Pyodide, or in a notebook's kernel."""

import io
import time
from collections.abc import Callable

from replicability_app import json_text
from replicability_app.data.uploads import read_upload
from replicability_app.engine.request import read_request
from replicability_app.engine.response import as_json, respond, results_csv
from replicability_app.hosts.catalog import all_pages


def ask(scene: str, body: str) -> str:
    start = time.perf_counter()
    try:
        frame = as_json(respond(all_pages()[scene], read_request(body))).decode()
    except ValueError as error:
        return json_text.write({"refused": str(error)}).decode()
    return f'{{"ms":{(time.perf_counter() - start) * 1e3:.2f},"frame":{frame}}}'


def results(scene: str, body: str) -> str:
    return results_csv(all_pages()[scene], read_request(body)).decode()


def read(data: memoryview, options: str, progress: Callable[[float], None]) -> str:
    counts = read_upload(io.BytesIO(data), json_text.read(options), progress)
    return json_text.write(counts).decode()
