"""Reads scenario files, and refuses a wrong one before any broker starts."""

import tomllib
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path
from zoneinfo import available_timezones

from lab.cluster import Cluster
from lab.kafka.cluster import KafkaCluster
from lab.kafka.scenario import KafkaScenario
from lab.rocketmq.cluster import RocketMQCluster
from lab.rocketmq.scenario import RocketMQScenario
from lab.scenario import Scenario
from lab.steps import KINDS, background, logs
from lab.steps.step import Fault, Step
from lab.support import LAB, Json, LabError

SCENARIOS = LAB / "scenarios"
ZONES = available_timezones()
SYSTEMS: dict[str, tuple[type[Scenario], type[Cluster]]] = {
    "rocketmq": (RocketMQScenario, RocketMQCluster),
    "kafka": (KafkaScenario, KafkaCluster),
}


@dataclass(frozen=True)
class Plan:
    scenario: Scenario
    cluster: type[Cluster]
    steps: list[Step]


def read(folder: Path) -> dict[str, Plan]:
    """Every table of `rocketmq*.toml` and `kafka*.toml`, on top of its file's `defaults`."""
    plans = {}
    for system in SYSTEMS:
        for file in sorted(folder.glob(f"{system}*.toml")):
            try:
                tables = tomllib.loads(file.read_text())
            except tomllib.TOMLDecodeError as error:
                raise LabError(f"{file}: {error}") from None
            defaults = tables.pop("defaults", {})
            for name, table in tables.items():
                if name in plans:
                    raise LabError(f"{file}: {name} is in another file too; rename one")
                try:
                    plans[name] = plan(system, name, defaults | table)
                except (TypeError, ValueError) as error:
                    raise LabError(f"{file}: {name}: {error}. docs/lab.md lists the fields.") from None
    if not plans:
        raise LabError(f"{folder} holds no rocketmq*.toml or kafka*.toml with a scenario in it")
    return plans


def select(plans: dict[str, Plan], patterns: list[str]) -> list[Plan]:
    if unknown := [pattern for pattern in patterns if not any(fnmatch(name, pattern) for name in plans)]:
        raise LabError(f"no scenario {', '.join(unknown)}; `python3 -m lab list` shows the names")
    return [found for name, found in plans.items() if any(fnmatch(name, pattern) for pattern in patterns)]


def plan(system: str, name: str, table: Json) -> Plan:
    fields, cluster = SYSTEMS[system]
    scenario = fields(name=name, **table)
    # A JVM takes an unknown zone for UTC, and the truth would then be wrong.
    if unknown := {scenario.zone, *scenario.zones.values()} - ZONES:
        raise ValueError(f"unknown zone {', '.join(sorted(unknown))}")
    own = [step(system, scenario.seconds, **entry) for entry in scenario.steps]
    first, last = scenario.logged
    if any(isinstance(each, Fault) and (each.last_second <= first or last <= each.at) for each in own):
        raise ValueError(f"a fault is outside the logs, which cover the seconds from {first} to {last}")
    return Plan(scenario, cluster, own + logs.steps_of(scenario) + background.steps_of(scenario, own))


def step(system: str, seconds_of_run: float, /, do: str = "", **fields: object) -> Step:
    if do not in KINDS or system not in KINDS[do].systems:
        known = ", ".join(name for name, kind in KINDS.items() if system in kind.systems)
        raise ValueError(f"do = {do!r} is not one of {known}")
    found = KINDS[do](**fields)  # type: ignore[arg-type]
    if not 0 <= found.at <= found.last_second <= seconds_of_run:
        raise ValueError(f"{do} must lie within the run's {seconds_of_run} seconds, `at` before `until`")
    return found
