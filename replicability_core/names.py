"""Coins' names. Another order of the coins can give another answer, so names decide the order."""

import unicodedata

__all__ = ["name_key", "tidy"]

_JOINERS = "\u200c\u200d"  # unseen, but they shape Persian words and emoji
_NO_JOINERS = str.maketrans("", "", _JOINERS)


def tidy(text: str) -> str:
    """Drop what nobody sees in a name: padding, control characters, and quotes around it all.

    Parameters
    ----------
    text : str
        A name, as it was typed.

    Returns
    -------
    str
        The name as it is shown.
    """
    if text.isascii() and text.isalnum():
        return text
    if not (text.isascii() and text.isprintable()):
        spaced = " ".join(unicodedata.normalize("NFC", text).split())
        unseen = ("Cc", "Cf", "Cs")
        text = "".join(c for c in spaced if c in _JOINERS or unicodedata.category(c) not in unseen)
    text = " ".join(text.split())
    return text[1:-1].strip() if len(text) > 1 and text[0] == text[-1] == '"' else text


def name_key(name: str) -> str:
    """Return the text by which coins are ordered. It enters fingerprints, so it never changes.

    Parameters
    ----------
    name : str
        A coin's name.

    Returns
    -------
    str
        The tidy name, with case ignored.

    Examples
    --------
    >>> sorted(["Penny", "coin 2", "coin 10"], key=name_key)
    ['coin 10', 'coin 2', 'Penny']
    """
    if name.isascii():
        return tidy(name).lower()
    return unicodedata.normalize("NFKC", tidy(name)).casefold().translate(_NO_JOINERS)
