"""A file's lines, each with its number, so that a problem can name it after others have gone."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

Kind: TypeAlias = Literal["text", "fence", "code", "open", "close"]  # the last two, of a block

_ATTRIBUTES = re.compile(r"\{\s*((?:[.#][A-Za-z]|[\w-]{2,}=|-\s*(?=\}))[^{}]*)\}$")


class Problem(NamedTuple):
    line: int  # 0 for the whole file
    words: str
    fatal: bool = False  # the lecture cannot be played

    def __str__(self) -> str:
        return f"line {self.line}: {self.words}" if self.line else self.words


class Heading(NamedTuple):
    level: int
    words: str
    attributes: str  # as in "## Words {#label .class}"

    @property
    def label(self) -> str:
        return label_in(self.attributes)


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    kind: Kind = "text"

    @property
    def blank(self) -> bool:
        return self.kind == "text" and not self.text.strip()

    @cached_property
    def heading(self) -> Heading | None:
        """One that is indented belongs to the text around it."""
        if not (found := self.match(r"(#{1,6})(?:[ \t](.*))?")):
            return None
        words = re.sub(r"(^| )#+$", "", " ".join((found[2] or "").split()))
        words, attributes, *_ = *_ATTRIBUTES.split(words), ""
        return Heading(len(found[1]), words.strip(), attributes.strip())

    @property
    def level(self) -> int:
        return heading.level if (heading := self.heading) else 0

    def match(self, pattern: re.Pattern[str] | str) -> re.Match[str] | None:
        """Match the whole of a line of text. Code never matches."""
        return re.fullmatch(pattern, self.text.rstrip()) if self.kind == "text" else None


Lines: TypeAlias = tuple[Line, ...]


def numbered(text: str, first: int) -> Lines:
    return tuple(Line(number, words) for number, words in enumerate(text.split("\n"), first))


def joined(lines: Iterable[Line]) -> str:
    return "\n".join(line.text for line in lines)


def label_in(attributes: str) -> str:
    return found[1] if (found := re.search(r"(?<!\S)#([\w:.-]+)", attributes)) else ""
