"""Which encoding a user's file has. Tables and lectures both ask here."""

import chardet

WINDOWS = "cp1252"
# A coin's name enters its fingerprint, so a file must never be read in any other.
_KNOWN = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", WINDOWS)


def encoding_of(data: bytes) -> str | None:
    """Return a codec's name, or None for what is no text."""
    data = data.rstrip(b"\x1a")  # DOS ends a text with this
    found = chardet.detect(
        data, include_encodings=_KNOWN, max_bytes=len(data) + 1, compat_names=False
    )
    return found["encoding"]
