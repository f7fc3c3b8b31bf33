"""The fields that only RocketMQ scenarios have."""

from dataclasses import dataclass, field

from lab.scenario import Scenario


@dataclass(frozen=True, kw_only=True)
class RocketMQScenario(Scenario):
    brokers: list[str] = field(default_factory=lambda: ["broker-a ASYNC_MASTER", "broker-b ASYNC_MASTER"])
    rate: int = 120
    size: int = 96
    # Small, so that a light load still collects, which is what flushes a JDK 8 GC log.
    young_mb: int = 48
    topics: dict[str, list[str]] = field(default_factory=dict)
    backlog_mb: dict[str, int] = field(default_factory=dict)
    connections: int = 8
