"""The versions of links. An older link becomes a current one here, and nowhere else."""

from collections.abc import Collection, Mapping

LINK_VERSION = "2"
# A link holds every setting that its scene had at the time. These came while the version was 1, so
# such a link may lack them, and it then showed what these values show.
_ADDED_DURING_VERSION_1 = {
    "costs": {"others": "1"},
    "lower-bound": {"ahead": "1"},
    "partition": {"sliced": "1"},
    "sperner": {"proof": "1"},
    "thresholds": {"nu": "0.06", "certificate": "good"},
}


def is_newer(link: Mapping[str, str]) -> bool:
    return link.get("v", LINK_VERSION) not in ("1", LINK_VERSION)


def migrate(link: Mapping[str, str], scene: str, decided: Collection[str]) -> Mapping[str, str]:
    """Return a link to a scene in the current version. A link typed by hand has no version, and
    stays as it is. The page around the scene has `decided` some settings that a link may lack."""
    if link.get("v") != "1":
        return link
    added = _ADDED_DURING_VERSION_1.get(scene, {})
    meant = {name: text for name, text in added.items() if name not in decided}
    return {**meant, **link, "v": LINK_VERSION}
