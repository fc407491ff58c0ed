"""Every public name of the library documents what it takes and what it gives, in numpydoc."""

import inspect
import re
from functools import cached_property

import pytest

import replicability_core


def surface(module):
    for name in module.__all__:
        value, path = getattr(module, name), f"{module.__name__}.{name}"
        if inspect.ismodule(value):
            yield from surface(value)
        elif inspect.isfunction(value):
            yield path, value
        elif inspect.isclass(value):
            yield path, value
            for member, found in inspect.getmembers(value):
                if not member.startswith("_"):
                    yield f"{path}.{member}", found


def each(wanted):
    found = {path: value for path, value in surface(replicability_core) if wanted(value)}
    return pytest.mark.parametrize("value", found.values(), ids=list(found))


def section(value, title):
    parts = re.split(r"^(\w[\w ]*)\n-{3,}\n", inspect.cleandoc(value.__doc__ or ""), flags=re.M)
    return dict(zip(parts[1::2], parts[2::2], strict=True)).get(title, "")


def listed(value, title):
    entries = re.findall(r"^\S.*", section(value, title), flags=re.M)
    return {name.strip(" *") for entry in entries for name in entry.split(":")[0].split(",")}


def parameters(value):
    names = inspect.signature(value).parameters
    return {name for name in names if name != "self" and not name.startswith("_")}


def test_the_walk_reaches_functions_classes_and_inherited_methods():
    paths = {path.removeprefix("replicability_core.") for path, _ in surface(replicability_core)}
    assert {"coins.estimate", "queries.Plan", "ListRounding.round", "Rounding.side"} <= paths


@each(inspect.isfunction)
def test_a_function_lists_its_parameters_and_result(value):
    assert listed(value, "Parameters") == parameters(value)
    assert section(value, "Returns").strip()


@each(inspect.isclass)
def test_a_class_lists_its_parameters_or_attributes(value):
    assert listed(value, "Parameters") <= parameters(value)
    assert parameters(value) <= listed(value, "Parameters") | listed(value, "Attributes")


@each(lambda value: isinstance(value, property | cached_property))
def test_a_property_says_what_it_is(value):
    assert value.__doc__
