"""Steps on the network between hosts."""

import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass

from lab.cluster import ROLES
from lab.kafka.cluster import KafkaCluster
from lab.machine import network
from lab.machine.host import Host
from lab.steps.step import Condition, Fault, Run, Step
from lab.support import Json, Span, sh, stamp, wait_for


@dataclass(frozen=True, kw_only=True)
class Cut(Condition):
    cause: str = "network-partition"
    peers: Sequence[str] = ROLES

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.peers or set(self.peers) - set(ROLES):
            raise ValueError(f"peers must be some of {', '.join(ROLES)}")

    def how(self) -> str:
        return (
            f"The router silently dropped all packets between it and the hosts with the roles {', '.join(self.peers)}."
        )

    def condition(self, run: Run, host: Host) -> AbstractContextManager[None]:
        peers = [peer.address for peer in run.cluster.with_role(*self.peers) if peer is not host]
        return network.dropping(host.address, peers)


@dataclass(frozen=True, kw_only=True)
class LosePackets(Condition):
    cause: str = "network-partition"
    percent: int

    def how(self) -> str:
        return f"The router dropped {self.percent}% of the packets to it and from it, at random."

    def condition(self, run: Run, host: Host) -> AbstractContextManager[None]:
        return network.losing(host.address, self.percent)


@dataclass(frozen=True, kw_only=True)
class LimitLink(Condition):
    cause: str = "network-partition"
    kbit: int

    def how(self) -> str:
        return f"Its link carried {self.kbit} kbit/s towards it, which was less than it had to receive."

    @contextmanager
    def condition(self, run: Run, host: Host) -> Iterator[None]:
        sh("tc", *f"qdisc add dev {host.name} root tbf rate {self.kbit}kbit burst 8kb latency 400ms".split())
        try:
            yield
            run.measured(self)["qdisc"] = " ".join(sh("tc", "-s", "qdisc", "show", "dev", host.name).split())
        finally:
            sh("tc", "qdisc", "del", "dev", host.name, "root")


@dataclass(frozen=True, kw_only=True)
class LoseHost(Fault):
    cause: str = "crash"

    def how(self) -> str:
        return "The machine died: its process ended, and no packet came from it, not even a reset. It stayed down."

    def stays(self, run: Run) -> bool:
        return True

    def inject(self, run: Run, host: Host) -> list[Span]:
        peers = [peer.address for peer in run.cluster.hosts.values() if peer is not host]
        start = time.time()
        run.cluster.cleanup.enter_context(network.dropping(host.address, peers))
        host.kill()
        run.clock.sleep_until(self.until)
        return [(start, time.time())]


@dataclass(frozen=True, kw_only=True)
class ListSockets(Step):
    """Keeps `ss -tan` of the host and of every broker, and counts the Metadata requests so far. For `fanout`."""

    systems = ("kafka",)

    def play(self, run: Run, host: Host) -> Json:
        brokers = run.cluster.brokers
        for listed in (host, *brokers):
            run.attachments[f"sockets/{self.at:g}s/{listed.name}.txt"] = network.sockets(listed.name)
        orders = [broker.control / "count" for broker in brokers]
        for order in orders:
            order.touch()
        wait_for("the agents' counts", lambda: not any(order.exists() for order in orders))
        requests = sum(int((broker.control / "metadata").read_text()) for broker in brokers)
        return {"at": stamp(run.clock.start + self.at), "metadata_requests": requests}


@dataclass(frozen=True, kw_only=True)
class DescribeTopic(Step):
    """Keeps what `kafka-topics --describe` prints on the host, which must be `tools-1`. For `fanout`."""

    systems = ("kafka",)
    host: str = "tools-1"

    def play(self, run: Run, host: Host) -> None:
        cluster = run.cluster
        assert isinstance(cluster, KafkaCluster)
        printed = cluster.admin_tool(host, "TopicCommand", "--describe", "--topic", cluster.scenario.topic)
        lines = printed.splitlines(keepends=True)
        run.attachments["describe.txt"] = "".join(line for line in lines if "Topic:" in line)
