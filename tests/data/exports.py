"""Tables in the shapes that people export, with invented data."""

from pathlib import Path

FILES = Path(__file__).parent / "files"
# Whether the reader must ask, and each coin's right heads and tosses, in the order of their names.
EXPORTS = {
    "ab-log.csv": (True, [(1, 4), (3, 4)]),
    "bench-long.csv": (True, [(2, 2), (1, 2), (1, 2), (0, 2)]),
    "bench-wide.csv": (True, [(5, 6), (3, 6)]),
    "canvas-gradebook.csv": (True, [(3, 6), (2, 6)]),
    "canvas-student-analysis.csv": (True, [(4, 5), (4, 5)]),
    "counts-no-names.csv": (True, [(0, 12), (3, 15), (1, 12), (5, 20), (2, 14), (7, 18)]),
    "empty-notes.csv": (False, [(1, 3), (2, 3)]),
    "forms-quiz.csv": (True, [(4, 5), (4, 5)]),
    "heads-tails.csv": (False, [(48, 100), (45, 100), (40, 100)]),
    "moodle-grades.csv": (True, [(4, 5), (2, 4)]),
}
