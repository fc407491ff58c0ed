"""The short form of a lecture that a link carries: its public text, deflated, in base 64."""

import base64
import zlib
from functools import lru_cache

from replicability_app.teaching.lectures.format.lecture import Lecture
from replicability_app.teaching.lectures.format.reading import MAX_BYTES, text_of_file

MAX_PACKED = 6000  # characters: proxies refuse addresses of 8 kB


@lru_cache(maxsize=16)
def packed(lecture: Lecture) -> str:
    return deflated(lecture.source.public_text)


def deflated(text: str) -> str:
    data = zlib.compress(text.encode(errors="replace"), 9)
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


@lru_cache(maxsize=16)
def unpacked(text: str) -> str:
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(base64.urlsafe_b64decode(text + "=="), MAX_BYTES + 1)
    except (ValueError, zlib.error):
        data = b""
    if not inflater.eof:
        raise ValueError("it is damaged, or the link was cut short")
    return text_of_file(data)
