"""What happens to the logs during a run. A scenario's switches add these steps."""

from dataclasses import dataclass

from lab.machine import rotation
from lab.machine.host import Host
from lab.scenario import Scenario
from lab.steps.operations import Operation
from lab.steps.step import Run, Step
from lab.support import Json


@dataclass(frozen=True, kw_only=True)
class Discard(Operation):
    """As if all that was logged so far had been rotated away weeks ago."""

    def perform(self, run: Run, host: Host) -> Json:
        for each in run.cluster.observed:
            rotation.discard(each.logs)
        return {"do": "discard-logs"}


@dataclass(frozen=True, kw_only=True)
class Rotate(Operation):
    def perform(self, run: Run, host: Host) -> Json:
        for each in run.cluster.observed:
            if each.is_running:
                rotation.rotate(each.logs, run.cluster.archive_name)
        return {"do": "rotate-logs"}


@dataclass(frozen=True, kw_only=True)
class Collect(Operation):
    def perform(self, run: Run, host: Host) -> Json:
        run.copy_logs(host)
        return {"do": "collect"}


@dataclass(frozen=True, kw_only=True)
class CollectAll(Operation):
    def perform(self, run: Run, host: Host) -> Json:
        run.end_logs()
        return {"do": "collect-all"}


def steps_of(scenario: Scenario) -> list[Step]:
    steps: list[Step] = [Collect(host=host, at=at) for host, at in scenario.collected.items()]
    steps += [Rotate(host="ops-1", at=at) for at in scenario.rotations]
    if scenario.logs_from is not None:
        steps.append(Discard(host="ops-1", at=scenario.logs_from))
    if scenario.copied_at is not None:
        steps.append(CollectAll(host="ops-1", at=scenario.copied_at))
    return steps
