"""What is known of the lectures that visitors have brought, each by its hash."""

import time

_QUICK_SECONDS = 1
_REFUSED_SECONDS = 60  # a busy machine may have been the cause, so it gets another try after this
_REMEMBERED = 10_000


class TrackRecord:
    def __init__(self) -> None:
        self._quick: dict[bytes, bool] = {}
        self._stopped: dict[bytes, tuple[float, str]] = {}

    def is_quick(self, lecture: bytes) -> bool:
        """Whether it has been read, and has never taken long."""
        return self._quick.get(lecture, False)

    def require_not_stopped(self, lecture: bytes) -> None:
        until, reason = self._stopped.get(lecture, (0, ""))
        if time.monotonic() < until:
            raise ValueError(reason)

    def note(self, lecture: bytes, seconds: float) -> None:
        self._quick[lecture] = self._quick.pop(lecture, True) and seconds < _QUICK_SECONDS
        if len(self._quick) > _REMEMBERED:
            del self._quick[oldest := next(iter(self._quick))]
            self._stopped.pop(oldest, None)

    def note_stopped(self, lecture: bytes, reason: str) -> None:
        """One that others have read well is not refused for what one request made of it."""
        if lecture not in self._quick or lecture in self._stopped:
            self._stopped[lecture] = time.monotonic() + _REFUSED_SECONDS, reason
        self.note(lecture, float("inf"))
