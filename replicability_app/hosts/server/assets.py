"""The stage's JavaScript and CSS."""

import importlib.util
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

WEB = Path(__file__).parents[2] / "web"
PLOTLY = "vendor/plotly.min.js"  # where the modules look for it, as if it were in that folder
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
def style_sheet() -> str:
    return _joined(path for path in sorted(WEB.glob("*/*.css")) if path.parent.name != "phone")


@cache
def phone_style_sheet() -> str:
    return _joined([WEB / "render/tokens.css", WEB / "phone/phone.css"])


def _modules_in(*folders: str) -> list[str]:
    return sorted(f"{name}/{path.name}" for name in folders for path in (WEB / name).glob("*.js"))


@cache
def modules() -> list[str]:
    """List the modules, so that a page can fetch them all at once and not import by import."""
    return _modules_in("controls", "render", "shell", "transport")


@cache
def phone_modules() -> list[str]:
    return [*_modules_in("phone"), "dom.js", "secret.js", "shell/options.js", "shell/plain.js"]


@cache
def _served() -> dict[str, Path]:
    paths = (path for path in WEB.rglob("*") if path.suffix in _TYPES)
    return {path.relative_to(WEB).as_posix(): path for path in paths}


async def module(request: Request) -> Response:
    """Starlette's own `StaticFiles` goes to a thread several times for each, which takes longer
    than reading it, and a hall asks for thousands at once."""
    if (path := _served().get(request.path_params["path"])) is None:
        raise HTTPException(404)
    return Response(path.read_bytes(), media_type=_TYPES[path.suffix])
