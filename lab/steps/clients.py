"""Steps that applications take."""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass

from lab.machine.host import Host
from lab.steps.step import Condition, Fault, Run, Step
from lab.support import LabError, Span

# Of a throttled device's limit. A consumer takes up to 20 s to start, which halves the share of a short replay.
LEAST_READ, MOST_READ = 0.25, 1.5


@contextmanager
def between(app: Host, begin: str, end: str) -> Iterator[None]:
    app.ask(begin)
    yield
    app.ask(end)


@dataclass(frozen=True, kw_only=True)
class Stream(Step):
    """Starts or changes an application's steady traffic to a topic."""

    systems = ("rocketmq",)
    topic: str
    rate: int
    size: int = 96

    def play(self, run: Run, host: Host) -> None:
        host.ask(f"stream {self.topic} {self.rate} {self.size}")


@dataclass(frozen=True, kw_only=True)
class TopicFault(Condition):
    """Something that `app` does to `topic`, which the scenario's `topics` puts on `host` alone."""

    systems = ("rocketmq",)
    topic: str
    app: str = "app-2"


@dataclass(frozen=True, kw_only=True)
class Surge(TopicFault):
    cause: str = "overload"
    threads: int
    backoff_ms: int

    def how(self) -> str:
        return f"{self.threads} threads on {self.app} sent back to back to a topic that only this broker holds."

    def condition(self, run: Run, host: Host) -> AbstractContextManager[None]:
        return between(run.cluster.find(self.app), f"surge {self.topic} {self.threads} {self.backoff_ms}", "calm")


@dataclass(frozen=True, kw_only=True)
class AlsoHit(Fault):
    """Does nothing: it puts a second host of another step's fault into the truth."""

    by: str

    def how(self) -> str:
        return self.by

    def inject(self, run: Run, host: Host) -> list[Span]:
        start = time.time()
        run.clock.sleep_until(self.until)
        return [(start, time.time())]


@dataclass(frozen=True, kw_only=True)
class SendLarge(TopicFault):
    cause: str = "large-messages"
    rate: int
    size: int
    bytes_per_second: int

    def how(self) -> str:
        return (
            f"{self.app} sent {self.rate} messages of {self.size} bytes a second to a topic that only this broker "
            f"holds, whose device writes {self.bytes_per_second} bytes/s."
        )

    @contextmanager
    def condition(self, run: Run, host: Host) -> Iterator[None]:
        app, stream = run.cluster.find(self.app), f"stream {self.topic} {self.rate}"
        with host.cgroup.throttling("write", host.disk.data.device, self.bytes_per_second):
            with between(app, f"{stream} {self.size}", f"{stream} {Stream.size}"):
                yield


@dataclass(frozen=True, kw_only=True)
class Replay(TopicFault):
    """Reads the topic's `backlog_mb`. A loop device serves one request at a time, so writes queue behind the reads."""

    cause: str = "cold-reads"
    bytes_per_second: int

    def how(self) -> str:
        return (
            f"A new consumer group on {self.app} read a topic from its start. The messages were not in memory, and "
            f"the device, which serves one request at a time, read {self.bytes_per_second} bytes/s."
        )

    @contextmanager
    def condition(self, run: Run, host: Host) -> Iterator[None]:
        host.disk.drop_cache()
        start, before = run.clock.now, host.disk.backing.bytes_read()
        with host.cgroup.throttling("read", host.disk.backing.device, self.bytes_per_second):
            with between(run.cluster.find(self.app), f"replay {self.topic}", "calm"):
                yield
        # Pages that the broker has mapped cannot be dropped, and reading those never reaches the device.
        share = (host.disk.backing.bytes_read() - before) / (run.clock.now - start) / self.bytes_per_second
        if not LEAST_READ <= share <= MOST_READ:
            raise LabError(f"the replay read {share:.0%} of the device's limit, so the reads were not cold")


@dataclass(frozen=True, kw_only=True)
class SlowConsumer(Condition):
    systems = ("kafka",)
    cause: str = "slow-consumer"
    millis: int

    def how(self) -> str:
        return f"Its consumer took {self.millis} ms for each record."

    def condition(self, run: Run, host: Host) -> AbstractContextManager[None]:
        return between(host, f"delay {self.millis}", "delay 0")
