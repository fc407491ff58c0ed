"""numpydoc's checks, on every public name of the library.

Its `lint` command reads files, and so cannot tell a public name from a helper beside it. This hands
the same validator the names in each `__all__`.
"""

import inspect
from collections.abc import Iterator
from types import ModuleType

from numpydoc.validate import validate

import replicability_core
from replicability_app import plot

_FUNCTION = {"GL06", "GL07", "GL08", "PR01", "PR02", "RT01"}  # all parameters, and the result
_OTHER = {"GL06", "GL07", "GL08", "PR02"}  # a class may list its parameters as attributes


def _public(module: ModuleType) -> Iterator[tuple[str, object]]:
    for name in module.__all__:
        value, path = getattr(module, name), f"{module.__name__}.{name}"
        if inspect.ismodule(value):
            yield from _public(value)
        elif inspect.isfunction(value) or inspect.isclass(value):
            yield path, value
            for member, found in inspect.getmembers(value):
                if member[0] != "_" and (inspect.isfunction(found) or isinstance(found, property)):
                    yield f"{path}.{member}", found


def main() -> int:
    problems = [
        f"{path}: {code} {message}"
        for module in (replicability_core, plot)
        for path, value in _public(module)
        for code, message in validate(path)["errors"]
        if code in (_FUNCTION if inspect.isfunction(value) else _OTHER)
    ]
    print("\n".join(problems) or "numpydoc: the public docstrings are whole.")
    return bool(problems)
