"""Which encoding a user's file has. Tables and lectures both ask here."""

import chardet

WINDOWS = "cp1252"
# What a file that is not Unicode may be in. Its bytes cannot tell, so a person has to say.
CODE_PAGES = {
    WINDOWS: "Western",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp874": "Thai",
    "cp932": "Japanese",
    "cp949": "Korean",
    "gb18030": "Chinese, simplified",
    "cp950": "Chinese, traditional",
    "mac_roman": "Western, from an old Mac",
}
# A coin's name enters its fingerprint, so a file must never be read in any other.
_KNOWN = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", WINDOWS)


def encoding_of(data: bytes) -> str | None:
    """Return a codec's name, or None for what is no text."""
    data = data.rstrip(b"\x1a")  # DOS ends a text with this
    found = chardet.detect(
        data, include_encodings=_KNOWN, max_bytes=len(data) + 1, compat_names=False
    )
    return found["encoding"]
