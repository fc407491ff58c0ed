"""Making a lecture's images fit into one file, beside Python."""

import io
from collections.abc import Mapping
from contextlib import suppress

from PIL import Image, ImageOps

from replicability_app.hosts.site.runtime import Progress

ROOM = 950_000  # bytes, for all of them
_TRIES = ((1920, 85), (1600, 70), (1280, 55))  # the longer side in pixels, and WebP's quality


def fitted(images: Mapping[str, bytes], progress: Progress) -> Mapping[str, bytes]:
    """Leave them as they are, if they fit."""
    if _size(images) <= ROOM:
        return images
    for pixels, quality in _TRIES:
        smaller = {name: _smaller(data, pixels, quality) for name, data in images.items()}
        if _size(smaller) <= ROOM:
            progress(f"To fit, the images are compressed, and at most {pixels} pixels wide.")
            return smaller
    largest = max(smaller, key=lambda name: len(smaller[name]))
    raise ValueError(
        f"even compressed, the images have {_size(smaller) / 1e6:.1f} MB, and one file has room "
        f"for {ROOM / 1e6:g} MB. The largest is {largest}. Leave some out, or write a folder"
    )


def _size(images: Mapping[str, bytes]) -> int:
    return sum(map(len, images.values()))


def _smaller(data: bytes, pixels: int, quality: int) -> bytes:
    """A drawing in SVG and an animation stay as they are. A browser knows WebP under any name."""
    with suppress(OSError, Image.DecompressionBombError), Image.open(io.BytesIO(data)) as image:
        if not getattr(image, "is_animated", False):
            upright, file = ImageOps.exif_transpose(image).convert("RGBA"), io.BytesIO()
            upright.thumbnail((pixels, pixels))
            upright.save(file, "WEBP", quality=quality)
            return min(data, file.getvalue(), key=len)
    return data
