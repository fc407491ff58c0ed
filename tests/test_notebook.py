"""The homework: its checks pass on the solutions, and fail on blanks and on wrong answers."""

import os
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

ROOT = Path(__file__).parents[1]

pytestmark = pytest.mark.slow


def notebook(name):
    book = nbformat.read(ROOT / f"docs/{name}.ipynb", as_version=4)
    nbformat.validate(book)
    return book, [cell for cell in book.cells if cell.cell_type == "code"]


def test_both_files_have_the_same_checks_and_no_outputs():
    (_, blank), (_, solved) = notebook("homework"), notebook("homework-solutions")
    assert blank[0].source.partition("EPSILON")[2] == solved[0].source.partition("EPSILON")[2]
    assert not any(cell.outputs for cell in blank + solved)


@pytest.mark.parametrize(("name", "marks"), [("homework", 0), ("homework-solutions", 5)])
def test_it_runs_from_top_to_bottom(name, marks, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)
    for variable in ("IPYTHONDIR", "JUPYTER_DATA_DIR"):  # so that no kernel of the user's is chosen
        monkeypatch.setenv(variable, str(tmp_path))
    book, cells = notebook(name)
    NotebookClient(book, timeout=300, startup_timeout=300).execute()
    assert cells[-1].outputs[-1].text.endswith(f"Marks: {marks} of 5\n")


@pytest.fixture(scope="module")
def solved():
    cells = notebook("homework-solutions")[1]
    return "\n".join(
        cell.source for cell in cells if not cell.source.startswith(("check", "print"))
    )


@pytest.mark.parametrize(
    ("task", "wrong"),
    [
        (1, "grid = lambda x: np.round(x * 2) / 2"),
        (1, "grid = lambda x: x"),
        (1, "GRID_LIST = 3"),
        (2, "bricks = grid"),
        (2, "bricks = ListRounding(2, epsilon=0.4).round"),
        (2, "bricks = lambda x: np.full_like(x, 0.5)"),
        (3, "attempt = lambda x: np.column_stack([np.round(x[:, 0]), np.zeros(len(x))])"),
        (3, "MASS = 1"),
        (3, "CONCLUSION = 'a'"),
        (4, "FEWER = 3000"),
        (4, "FEWER = 100"),
        (4, "thrifty = grid"),
        (5, "certified = lambda x, r: grid(x)"),
        (5, "certified = lambda x, r: np.full_like(x, 0.5)"),
        (5, "BITS = 3"),
    ],
)
def test_a_plausible_wrong_answer_fails(solved, task, wrong):
    names = {}
    exec(f"{solved}\n{wrong}", names)
    assert not names["check"](task)
