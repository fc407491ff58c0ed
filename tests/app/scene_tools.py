from urllib.parse import parse_qsl

from replicability_app.engine.links import resolve
from replicability_app.hosts.catalog import all_pages


def scene_at(link, *changes):
    """Open "scene?query" as the stage would. Any notice fails the test."""
    name, _, query = link.partition("?")
    scene, notices = resolve(all_pages()[name], dict(parse_qsl(query)), changes)
    assert notices == []
    return scene


def readouts(link, *changes):
    return {readout.name: readout.value for readout in scene_at(link, *changes).view().readouts}
