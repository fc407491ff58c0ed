"""`replicability figure LINK OUT`."""

import importlib.util
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

from replicability_app import json_text
from replicability_app.comparison import main_panel
from replicability_app.engine.frame import frame_of
from replicability_app.engine.links import resolve
from replicability_app.engine.page import Page
from replicability_app.engine.request import Request
from replicability_app.engine.view import Panel
from replicability_app.hosts.site.runtime import node_command
from replicability_app.teaching.explorables import explorables
from replicability_app.teaching.lectures.format.checking import in_settings
from replicability_app.teaching.lectures.format.keys import KEYS, unknown
from replicability_app.teaching.lectures.format.lecture import Step
from replicability_app.teaching.lectures.staging import link_to

LEAST_POINTS = 8  # of any text
PNG_DPI = 300
_EXTRA = ("vl_convert", "fontTools", "matplotlib")


def write_figure(link: str, out: Path, panel_name: str, centimeters: float) -> None:
    if out.suffix.lower() not in (".pdf", ".svg", ".png"):
        raise ValueError(f"{out.name} must end in .pdf, .svg or .png")
    if not all(map(importlib.util.find_spec, _EXTRA)):
        raise ValueError(
            'this command needs its extra: pip install ".[figure]". In a clone, python3 run.py '
            "figure installs that by itself"
        )
    embedded = dict(parse_qsl(link.partition("?")[2])).get("panels", "").split(",")[0].strip("*")
    svg = _drawn(_page_at(link), panel_name or embedded, centimeters)
    try:
        out.write_bytes(_converted(svg, out.suffix.lower()))
    except OSError as error:
        raise ValueError(f"cannot write {out}: {error.strerror}") from None


def _page_at(link: str) -> Page:
    """A page would go on with a notice. A paper must not get another picture than it asked for."""
    step = Step((), {"scene": 0}, **KEYS["scene"](link or "/"))
    if mistake := next(in_settings(step), None):
        raise ValueError(mistake.words)
    page, notices = resolve(explorables()[step.scene], dict(step.asked))
    if notices:
        raise ValueError(notices[0].partition(". Using")[0])
    while work := page.view().slow_work:
        work.advance()
    return page


def _panel_of(page: Page, name: str) -> Panel:
    view = page.view()
    panels: Sequence[Panel] = view.with_extras([name]).panels
    if not name:
        return main_panel(panels)
    if panel := next((each for each in panels if each.name == name), None):
        return panel
    raise ValueError(
        unknown("panel", name, [e.name for e in panels] + [e.name for e in view.extras])
    )


def _drawn(page: Page, panel_name: str, centimeters: float) -> str:
    from replicability_app.hosts.figure import fonts

    order = {
        "frame": frame_of(page, [], Request({}, [])),
        "panel": _panel_of(page, panel_name),
        "link": link_to(page.name, page),
        "font": {"family": fonts.FAMILY, "advances": fonts.advances()},
        "points": centimeters * 72 / 2.54,
        "least": LEAST_POINTS,
    }
    command = [*node_command(), str(Path(__file__).with_name("draw.mjs"))]
    done = subprocess.run(command, input=json_text.write(order), capture_output=True, check=False)
    if done.returncode:
        raise ValueError(f"Node could not draw it: {done.stderr.decode(errors='replace')[-500:]}")
    drawn: Any = json_text.read(done.stdout.decode())
    if "needs" in drawn:
        raise ValueError(
            f"at {centimeters:g} cm its text would be under {LEAST_POINTS} pt; "
            f"give it --width {drawn['needs'] * 2.54 / 72:.0f} or more"
        )
    return str(drawn["svg"])


def _converted(svg: str, ending: str) -> bytes:
    import vl_convert

    from replicability_app.hosts.figure import fonts

    if ending == ".svg":
        return fonts.embedded_in(svg).encode()
    svg = svg.replace('pt"', '"', 2)  # it takes a length with no unit for points
    vl_convert.register_font_directory(str(fonts.folder()))
    return (
        vl_convert.svg_to_pdf(svg) if ending == ".pdf" else vl_convert.svg_to_png(svg, ppi=PNG_DPI)
    )
