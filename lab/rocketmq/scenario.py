"""The fields that only RocketMQ scenarios have."""

from dataclasses import dataclass, field

from lab.scenario import Scenario
from lab.support import Json

TOPIC, GROUP = "orders", "billing"
# One pull for each message would double the CPU that a run at the default rate needs.
PULL_INTERVAL_MS = 400
FIXED_ROLES = ("ASYNC_MASTER", "SYNC_MASTER", "SLAVE")
# To drain a broker, stop it and start its successor.
REPLACEMENT_SECONDS = 75


@dataclass(frozen=True, kw_only=True)
class Consumer:
    host: str
    group: str = GROUP
    topic: str = TOPIC
    tag: str = "*"
    orderly: bool = False
    broadcasting: bool = False
    settings: Json = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class RocketMQScenario(Scenario):
    clients = ("java", "grpc")
    brokers: list[str] = field(default_factory=lambda: ["broker-a ASYNC_MASTER", "broker-b ASYNC_MASTER"])
    rate: int = 120
    size: int = 96
    # Small, so that a light load still collects, which is what flushes a JDK 8 GC log.
    young_mb: int = 48
    topics: dict[str, list[str]] = field(default_factory=dict)
    backlog_mb: dict[str, int] = field(default_factory=dict)
    replaced: dict[str, float] = field(default_factory=dict)
    connections: int = 8
    tags: list[str] = field(default_factory=lambda: ["created"])
    consumers: list[Json] = field(
        default_factory=lambda: [{"host": "app-1", "settings": {"pullInterval": PULL_INTERVAL_MS}}]
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.client == "grpc" and self.release < (5, 1):
            raise ValueError("the grpc client needs RocketMQ 5.1 or later")
        apps = {f"app-{number}" for number in range(1, self.apps + 1)}
        if unknown := {member.host for member in self.members} - apps:
            raise ValueError(f"a consumer is on {', '.join(sorted(unknown))}, but apps is {self.apps}")
        roles = {f"mq-{number}": entry.split()[-1] for number, entry in enumerate(self.brokers, 1)}
        for host, at in self.replaced.items():
            if roles.get(host) not in FIXED_ROLES:
                raise ValueError(f"{host} cannot be replaced; choose a broker with one of {', '.join(FIXED_ROLES)}")
            if not 0 <= at <= self.logged[1] - REPLACEMENT_SECONDS:
                raise ValueError(f"replaced needs {REPLACEMENT_SECONDS} s before the logs end")

    @property
    def members(self) -> list[Consumer]:
        return [Consumer(**entry) for entry in self.consumers]
