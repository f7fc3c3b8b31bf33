"""The three shapes of a step: an action, a fault, and a fault that comes in episodes."""

import math
import random
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import ClassVar

from lab import gathering
from lab.clock import Clock
from lab.cluster import Cluster
from lab.machine.host import Host
from lab.status import statuses
from lab.support import Json, LabError, Span, stamp


@dataclass
class Run:
    cluster: Cluster
    clock: Clock
    binary: Path
    """The mqdoctor that gathers the logs, if the scenario says so."""
    attachments: dict[str, str] = field(default_factory=dict)
    """Files that go into the recording beside the logs."""
    collected: dict[Host, dict[str, bytes]] = field(default_factory=dict)
    """The logs that have been copied."""
    logs_end: float | None = None
    retired: set[str] = field(default_factory=set)
    """The hosts that were replaced before the logs ended."""
    _measured: dict[int, Json] = field(default_factory=dict)
    _spans: dict[int, list[Span]] = field(default_factory=dict)

    def measured(self, fault: "Fault") -> Json:
        """Where a fault notes what the lab saw of its effect, for the truth."""
        return self._measured.setdefault(id(fault), {})

    def spans(self, fault: "Fault") -> list[Span]:
        """The times in which it was on."""
        return self._spans.setdefault(id(fault), [])

    def copy_logs(self, host: Host) -> None:
        if self.cluster.scenario.by_collect:
            self.collected[host] = gathering.by_collect(self.cluster, host, self.binary)
        else:
            self.collected[host] = self.cluster.collect(host)

    def end_logs(self) -> float:
        """Copies those that are not yet copied, and returns the moment at which it first did so."""
        if self.logs_end is None:
            self.logs_end = time.time()
            for host in self.cluster.observed:
                if host not in self.collected:
                    self.copy_logs(host)
        return self.logs_end


@dataclass(frozen=True, kw_only=True)
class Step(ABC):
    """One entry of a scenario's `steps`. Steps run side by side, each from `at` seconds after the load starts."""

    systems: ClassVar[tuple[str, ...]] = ("rocketmq", "kafka")
    at: float
    host: str

    @property
    def last_second(self) -> float:
        return getattr(self, "until", self.at)

    @abstractmethod
    def play(self, run: Run, host: Host) -> Json | None:
        """Returns what the truth is to say of it, if anything."""


@dataclass(frozen=True, kw_only=True)
class Fault(Step):
    until: float
    cause: str
    """The right answer. Each kind has a default, which a scenario may replace."""
    also_right: Sequence[str] = ()

    @abstractmethod
    def how(self) -> str: ...

    @abstractmethod
    def inject(self, run: Run, host: Host) -> list[Span]:
        """Returns the times in which the fault was on."""

    def stays(self, run: Run) -> bool:
        """Whether it is still so after `until`."""
        return False

    def status(self, run: Run, host: str, logs_end: float) -> Json:
        if not (spans := [span for span in run.spans(self) if span[0] < logs_end]):
            raise LabError(f"{type(self).__name__} had no effect on {host} before the logs were copied")
        status, *as_good = statuses(spans, logs_end, self.stays(run), host in run.retired)
        return {"status": status, **({"also_right_status": as_good} if as_good else {})}

    def play(self, run: Run, host: Host) -> Json:
        spans = run.spans(self)
        spans += self.inject(run, host)
        if not spans:
            raise LabError(f"{type(self).__name__} had no effect on {host.name}; make it longer or stronger")
        extras = {"also_right": list(self.also_right), "measured": run.measured(self)}
        return {
            "host": host.name,
            "cause": self.cause,
            "start": stamp(spans[0][0]),
            "end": stamp(spans[-1][1]),
            "how": self.how(),
            "episodes": len(spans),
            "longest_ms": round(1000 * max(end - start for start, end in spans)),
            **{key: value for key, value in extras.items() if value},
        }


@dataclass(frozen=True, kw_only=True)
class Condition(Fault):
    """Holds from `at` to `until`, or comes and goes if `length` and `gap` give ranges of seconds."""

    length: Sequence[float] = ()
    gap: Sequence[float] = (0, 0)
    seed: str = ""
    """Steps with the same seed come and go together."""
    again: Sequence[float] = ()
    """Later seconds at which it comes back, for as long as the first time."""

    def __post_init__(self) -> None:
        if len(self.gap) != 2 or (self.length and (len(self.length) != 2 or min(self.length) <= 0)):
            raise ValueError("length and gap are ranges of seconds, such as [0.5, 4], and a length is above 0")
        if any(later < end for (_, end), (later, _) in pairwise(self.visits)):
            raise ValueError("each second of again must come after the end of the time before")

    @property
    def visits(self) -> list[Span]:
        return [(self.at, self.until), *((at, at + self.until - self.at) for at in self.again)]

    @property
    def last_second(self) -> float:
        return self.visits[-1][1]

    @abstractmethod
    def condition(self, run: Run, host: Host) -> AbstractContextManager[object]: ...

    def inject(self, run: Run, host: Host) -> list[Span]:
        draws, spans = random.Random(run.cluster.scenario.name + (self.seed or self.host)), []
        for at, until in self.visits:
            run.clock.sleep_until(at)
            spans += self.episodes(run, host, until, draws)
        return spans

    def episodes(self, run: Run, host: Host, until: float, draws: random.Random) -> list[Span]:
        clock, spans = run.clock, []
        if not self.length:
            return [clock.hold(self.condition(run, host), until - clock.now)]
        # Log-uniform, since real stalls are mostly short.
        while clock.now + (seconds := math.exp(draws.uniform(*map(math.log, self.length)))) <= until:
            spans.append(clock.hold(self.condition(run, host), seconds))
            clock.sleep(draws.uniform(*self.gap))
        return spans
