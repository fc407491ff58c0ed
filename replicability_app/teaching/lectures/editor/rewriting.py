"""Changes to a draft's text. Each returns the new text, and the line that it wrote."""

import re

from replicability_app.teaching.lectures.deck import Click
from replicability_app.teaching.lectures.format.lecture import Step
from replicability_app.teaching.lectures.format.reading import read


def with_step(text: str, title: str, link: str) -> tuple[str, int]:
    """Append a step. A lecture whose slides stand between rules gets a rule first."""
    before = text.rstrip() + "\n\n" * bool(text.strip())
    before += "---\n\n" * read(text).source.ruled
    return f"{before}## {title}\nscene: {link}\n", before.count("\n") + 1


def with_key(text: str, step: Step, click: Click, key: str, value: str) -> tuple[str, int]:
    """Write `key: value` in the place of the step's own, or for `set` of the click's."""
    rows = text.split("\n")
    if key == "set":
        passage = next(each for each in step.text if each.line == click.file_line)
        last = max(line.number for line in passage.heading + passage.words if not line.blank)
        end = next((n for n in range(last, len(rows)) if not _is_move_or_blank(rows[n])), len(rows))
        stated = [n for n in range(passage.line, end) if rows[n].lstrip().startswith("set:")]
        place, indent = (
            last,
            " "
            * len(
                re.findall(
                    r"^(?:\d+[.)] +|[-*+] +)?",
                    rows[(passage.words or passage.heading)[0].number - 1],
                )[0]
            ),
        )
    else:
        stated = [step.lines[key] - 1] if key in step.lines else []
        place, indent = step.lines["scene"], ""
    if key == "reveal" and step.play and not re.search(rf"(^|&){re.escape(step.play)}=", value):
        stated.append(step.lines["play"] - 1)  # it would name a slider that no longer moves
    comments = "".join(f" {each}" for n in stated for each in re.findall("<!--.*|%%.*", rows[n]))
    place = stated[0] if stated else place
    kept = [(n, row) for n, row in enumerate(rows) if n not in stated]
    above, below = [row for n, row in kept if n < place], [row for n, row in kept if n >= place]
    return "\n".join([*above, f"{indent}{key}: {value}{comments}", *below]), len(above) + 1


def _is_move_or_blank(row: str) -> bool:
    return bool(re.match(r"\s*(set:|light:|$)", row))
