"""The jobs that a worker does for a request. All that goes in and out of them pickles."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TypeVar

from replicability_app.engine.page import Page
from replicability_app.engine.request import Request
from replicability_app.engine.response import as_json, respond_with_page, results_csv
from replicability_app.hosts.catalog import all_pages
from replicability_app.teaching.lectures import shelf
from replicability_app.teaching.room_page import RoomPage
from replicability_app.teaching.rooms.snapshot import Command, PhoneScreen, Room, Student

T = TypeVar("T")


@dataclass(frozen=True)
class Computed:
    frame: bytes  # as JSON
    unfinished: bool  # it has slow work left
    commands: Sequence[Command] = ()
    screen: PhoneScreen = field(default_factory=PhoneScreen)


def uses_room(page: Page) -> bool:
    return isinstance(page, RoomPage) and page.uses_room


def knowing_the_lecture(page: Page, job: Callable[[], T]) -> Callable[[], T]:
    """The server reads its own file, so that all workers give the same version of it."""
    return (
        partial(_given, shelf.served_file(), job)
        if page.name == "lecture" and shelf.watched()
        else job
    )


def _given(served: shelf.ServedFile, job: Callable[[], T]) -> T:
    with shelf.serving(served):
        return job()


def _in_room(room: Room | None, student: Student | None, page: Page) -> Page:
    if not isinstance(page, RoomPage):
        return page
    return (page.in_room(room) if room else page).seen_by(student)


def compute(
    name: str,
    request: Request,
    room: Room | None,
    after: Room | None,
    notices: Sequence[str],
    student: Student | None = None,
) -> Computed:
    """The changes are made in `room`. Once their commands are done, it is drawn in `after`."""
    page, frame = respond_with_page(
        all_pages()[name],
        request,
        partial(_in_room, room, student),
        partial(_in_room, after, student),
    )
    frame = replace(frame, notices=[*frame.notices, *notices])
    computed = Computed(as_json(frame), frame.progress is not None)
    if isinstance(page, RoomPage):
        return replace(
            computed,
            commands=page.commands,
            screen=page.phone_screen(),
        )
    return computed


def results(name: str, request: Request, room: Room | None, student: Student | None) -> bytes:
    return results_csv(_in_room(room, student, all_pages()[name]), request)
