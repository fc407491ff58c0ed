"""`replicability check FILE`."""

from pathlib import Path

from replicability_app.teaching.lectures import shelf
from replicability_app.text import counted


def check(path: Path) -> None:
    """Print every problem, and raise ValueError if one keeps the lecture from being played."""
    lecture = shelf.file_at(path, playable=False)
    problems = shelf.problems_at(path, lecture)
    for problem in problems:
        print(f"{path.name}{',' if problem.line else ':'} {problem}")
    if fatal := [problem for problem in problems if problem.fatal]:
        lines = ", ".join(dict.fromkeys(str(each.line) for each in fatal if each.line))
        raise ValueError(f"{path.name} cannot be played" + f"; see line {lines}" * bool(lines))
    steps, found = counted(len(lecture.steps), "step"), counted(len(problems), "problem")
    print(f"{path.name} can be played: {steps}, {found if problems else 'no problems'}.")
