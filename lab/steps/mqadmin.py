"""What an operator does to a running RocketMQ broker."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from lab.machine.host import Host
from lab.rocketmq.cluster import RocketMQCluster
from lab.steps.operations import Operation
from lab.steps.step import Condition, Fault, Run, Step
from lab.support import Json, Span, stamp

POLL = 0.5
READ_ONLY = 4
# Clients ask for their routes every 30 s.
DRAINING = 35


def cluster_of(run: Run) -> RocketMQCluster:
    assert isinstance(run.cluster, RocketMQCluster)
    return run.cluster


@dataclass(frozen=True, kw_only=True)
class Configure(Step):
    systems = ("rocketmq",)
    key: str
    value: str

    def play(self, run: Run, host: Host) -> Json:
        cluster_of(run).configure(host, self.key, self.value)
        return {"at": stamp(time.time()), "host": host.name, "key": self.key, "value": self.value}


@dataclass(frozen=True, kw_only=True)
class Misconfigure(Condition):
    systems = ("rocketmq",)
    cause: str = "changed-setting"
    key: str
    value: str
    usual: str
    mistake: str

    def how(self) -> str:
        return f"An operator set {self.key} to {self.value}, and in the end back to {self.usual}. {self.mistake}"

    @contextmanager
    def condition(self, run: Run, host: Host) -> Iterator[None]:
        cluster_of(run).configure(host, self.key, self.value)
        yield
        cluster_of(run).configure(host, self.key, self.usual)


@dataclass(frozen=True, kw_only=True)
class ElectMaster(Fault):
    """`host` is the master that is demoted. Counts only if sends failed meanwhile."""

    systems = ("rocketmq",)
    cause: str = "not-master"
    broker_id: int

    def how(self) -> str:
        return "An operator ran electMaster for its slave. Clients kept sending to it until they had new routes."

    def inject(self, run: Run, host: Host) -> list[Span]:
        cluster = cluster_of(run)
        before, start = cluster.apps[0].ask("failed"), time.time()
        cluster.elect(cluster.groups[host], self.broker_id)
        failed, end = before, start
        while run.clock.now < self.until:
            run.clock.sleep(POLL)
            if (now := cluster.apps[0].ask("failed")) > failed:
                failed, end = now, time.time()
        return [(start, end)] if failed > before else []


@dataclass(frozen=True, kw_only=True)
class Replace(Operation):
    """Drains the broker if it runs. A machine with another name and address then takes over its broker's name."""

    def perform(self, run: Run, host: Host) -> Json:
        cluster = cluster_of(run)
        if host.is_running:
            cluster.configure(host, "brokerPermission", READ_ONLY)
            run.clock.sleep(DRAINING)
        successor = cluster.replace(host)
        if run.logs_end is None:
            run.retired.add(host.name)
        return {"do": "replace", "successor": successor.name}
