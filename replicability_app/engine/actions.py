"""An action is a method that a button or a gesture calls by name: `{"act": NAME, "with": …}`."""

import inspect
from collections.abc import Callable
from functools import cache, partial
from typing import Any, TypeVar, get_origin

F = TypeVar("F", bound=Callable[..., Any])


def action(name: str) -> Callable[[F], F]:
    """Declare a method as an action. It returns the changed scene, or raises ValueError with the
    reason why nothing changed.

    The browser's `with` is its argument, or as a list its arguments. They are checked against the
    method's annotations, which must be plain classes such as `int` and `str`.
    """

    def declare(method: F) -> F:
        vars(method)["action"] = name
        return method

    return declare


def find_action(owner: object, name: str, argument: Any) -> Callable[[], Any] | None:
    """Return the call, if `owner` has an action of this name that takes this argument."""
    owner_kind: type = type(owner)
    if (method := _actions(owner_kind).get(name)) is None:
        return None
    given = argument if isinstance(argument, list) else [] if argument is None else [argument]
    signature = inspect.signature(method)
    try:
        bound = signature.bind(owner, *given)
    except TypeError:
        return None
    for key, value in list(bound.arguments.items())[1:]:
        parameter = signature.parameters[key]
        kind = get_origin(parameter.annotation) or parameter.annotation
        values = value if parameter.kind is parameter.VAR_POSITIONAL else [value]
        if not all(isinstance(each, int | float if kind is float else kind) for each in values):
            return None
    return partial(method, owner, *given)


@cache
def _actions(kind: type) -> dict[str, Callable[..., Any]]:
    methods = inspect.getmembers(kind, inspect.isfunction)
    return {vars(method)["action"]: method for _, method in methods if "action" in vars(method)}
