"""The stage's JavaScript and CSS."""

import importlib.util
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from replicability_app.hosts.server import katex

WEB = Path(__file__).parents[2] / "web"
PLOTLY = "vendor/plotly.min.js"  # where the modules look for it, as if it were in that folder
IMAGES = "lecture-images/"
_TYPES = {".js": "text/javascript", ".css": "text/css"}  # Windows' registry may say otherwise


def plotly_script() -> Path:
    """Find the script that Plotly's Python package carries, without importing that."""
    spec = importlib.util.find_spec("plotly")
    if spec is None or spec.origin is None:
        raise ValueError("the package plotly is not installed")
    return Path(spec.origin).parent / "package_data" / "plotly.min.js"


def _joined(paths: Iterable[Path]) -> str:
    return "".join(path.read_text(encoding="utf-8") for path in paths)


@cache
def style_sheet(
    folders: tuple[str, ...] = ("controls", "render", "teaching", "stage", "site"),
) -> str:
    """The rules of later folders win."""
    return _joined(path for name in folders for path in sorted((WEB / name).glob("*.css")))


@cache
def phone_style_sheet() -> str:
    return _joined(
        [WEB / "render/tokens.css", WEB / "render/formulas.css", WEB / "phone/phone.css"]
    )


def _modules_in(*folders: str) -> list[str]:
    return sorted(f"{name}/{path.name}" for name in folders for path in (WEB / name).glob("*.js"))


@cache
def modules() -> list[str]:
    """List those that most pages need, to be fetched at once and not import by import."""
    shared = _modules_in("controls", "render", "sharing", "stage", "transport")
    return [path for path in shared if path not in ("controls/uploads.js", "controls/preview.js")]


@cache
def phone_modules() -> list[str]:
    return [
        *_modules_in("phone"),
        "dom.js",
        "typeset.js",
        "secret.js",
        "teaching/options.js",
        "stage/plain.js",
    ]


@cache
def _served() -> dict[str, Path]:
    paths = (path for path in WEB.rglob("*") if path.suffix in _TYPES)
    return {path.relative_to(WEB).as_posix(): path for path in paths}


async def module(request: Request) -> Response:
    """Starlette's own `StaticFiles` goes to a thread several times for each, which takes longer
    than reading it, and a hall asks for thousands at once."""
    name = request.path_params["path"]
    if name.startswith(katex.FOLDER) and name in katex.files():
        kind = _TYPES.get(Path(name).suffix, "font/woff2")
        return Response(katex.files()[name], media_type=kind)
    if (path := _served().get(name)) is None:
        raise HTTPException(404)
    return Response(path.read_bytes(), media_type=_TYPES[path.suffix])
