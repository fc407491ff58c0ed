"""A default block size that follows `d` through `dataclasses.replace`."""

from functools import wraps
from typing import Any, TypeVar

T = TypeVar("T")


def follows_dimension(cls: type[T]) -> type[T]:
    """Keep `replace` from mistaking the resolved default of `block_size` for a choice.

    The dataclass declares ``_one_block: InitVar[bool] = False`` just before `block_size`, and
    this records there whether the size was left out. `replace` passes the caller's changes first,
    and then what it copies, in the order of declaration. So a `block_size` that comes after
    `_one_block` was copied. Its value could not tell: the caller may ask for that very number.
    """
    initialize = cls.__init__

    @wraps(initialize)
    def __init__(self: T, *args: Any, **kwargs: Any) -> None:
        names = list(kwargs)
        if kwargs.get("_one_block") and "block_size" in names[names.index("_one_block") :]:
            kwargs["block_size"] = None
        copied = names[names.index("_one_block") :] if "_one_block" in kwargs else []
        if "partition" in copied and hasattr(kwargs["partition"], "block_size"):
            del kwargs["partition"]  # it only followed from the old `d` and `block_size`
        initialize(self, *args, **kwargs)
        object.__setattr__(self, "_one_block", kwargs.get("block_size") is None)

    cls.__init__ = __init__  # type: ignore[method-assign, assignment]
    return cls
