"""A page that shows one step of a lecture at a time, by holding that step's own page."""

import base64
from collections.abc import Mapping
from dataclasses import replace
from typing import Self, Unpack

from replicability_app.engine.page import Page
from replicability_app.engine.page_info import PageInfo, page_info
from replicability_app.engine.settings import Options, Text
from replicability_app.engine.state import declared
from replicability_app.teaching.explorables import explorables
from replicability_app.teaching.lectures.lecture import MAX_BYTES
from replicability_app.teaching.lectures.reading import text_of_file
from replicability_app.teaching.lectures.staging import SLIDE
from replicability_app.teaching.room_page import RoomPage

FILE_TYPES = ".md,.markdown,.txt"


class StoredText(Text):
    """A long text that stays in the browser exactly as it is."""

    def __init__(self, label: str, default: str = "", **options: Unpack[Options]) -> None:
        super().__init__(label, 2 * MAX_BYTES, default, exact=True, **options)
        self.private = True


def file_text(encoded: str) -> str:
    """Read a file that a button has sent, in base 64."""
    return text_of_file(base64.b64decode(encoded))


class StepPage(RoomPage):
    inner: Page
    uses_room = False

    def __init__(self) -> None:
        super().__init__(SLIDE)

    def info(self) -> PageInfo:
        """Only its own settings make an address a link, whichever page it holds."""
        info = page_info(self.name, type(self), declared(type(self)), self.persistent)
        held = (n for page in explorables().values() for n, s in page.settings.items() if s.private)
        return replace(info, private=[*info.private, *held])

    def with_own(self, texts: Mapping[str, str]) -> Self:
        """Take its own settings from a link. A bad one gets its notice when the link is applied."""
        values = {}
        for name, setting in declared(type(self)).items():
            try:
                values[name] = setting.parse(texts[name])
            except (KeyError, ValueError):
                values[name] = setting.default
        return self.holding(SLIDE, **values)

    def requested(self, texts: Mapping[str, str]) -> Mapping[str, str]:
        return self.inner.requested(texts)
