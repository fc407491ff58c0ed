"""The example notebook, run from top to bottom in a kernel of its own."""

import os
from pathlib import Path

import nbformat
from nbclient import NotebookClient

ROOT = Path(__file__).parents[1]


def example():
    notebook = nbformat.read(ROOT / "docs/example.ipynb", as_version=4)
    return notebook, [cell for cell in notebook.cells if cell.cell_type == "code"]


def test_the_notebook_is_stored_without_outputs():
    notebook, cells = example()
    nbformat.validate(notebook)
    assert not any(cell.outputs or cell.execution_count for cell in cells)


def test_the_notebook_runs_and_shows_what_it_says(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)
    for name in ("IPYTHONDIR", "JUPYTER_DATA_DIR"):  # so that no kernel of the user's is chosen
        monkeypatch.setenv(name, str(tmp_path))
    notebook, cells = example()
    NotebookClient(notebook, timeout=300, startup_timeout=300).execute()
    outputs = [output for cell in cells for output in cell.outputs]
    assert [output.text for output in outputs if output.output_type == "stream"] == []
    figures = [output.data.get("application/vnd.plotly.v1+json") for output in outputs]
    titles = [figure["layout"]["title"]["text"] for figure in figures if figure]
    assert len(titles) == 5
    assert titles[:3] == [
        "The probe meets 3 cubes",
        "The probe meets 4 cubes",
        "3 outputs from 300 runs",
    ]
    assert any("119830" in output.data.get("text/plain", "") for output in outputs)
