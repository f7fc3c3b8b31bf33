"""The time line of a run. Every wait on it ends at once when the run is abandoned."""

import threading
import time
from contextlib import AbstractContextManager

from lab.support import Span


class Abandoned(Exception):
    """The run failed or was interrupted while a step was waiting."""


class Clock:
    def __init__(self) -> None:
        self.start = time.time()
        self._abandoned = threading.Event()

    @property
    def now(self) -> float:
        """Seconds since the load started."""
        return time.time() - self.start

    def abandon(self) -> None:
        self._abandoned.set()

    def sleep(self, seconds: float) -> None:
        if self._abandoned.wait(max(0.0, seconds)):
            raise Abandoned

    def sleep_until(self, at: float) -> None:
        self.sleep(at - self.now)

    def hold(self, condition: AbstractContextManager[object], seconds: float) -> Span:
        start = time.time()
        with condition:
            self.sleep(seconds)
        return start, time.time()
