"""The steps that a scenario's switches add: stalls, deployments and replacements. None is a fault."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from lab.machine.host import Host
from lab.rocketmq.scenario import RocketMQScenario
from lab.scenario import Scenario
from lab.steps.mqadmin import Replace
from lab.steps.operations import Redeploy
from lab.steps.step import Fault, Run, Step
from lab.support import Json, stamp

BETWEEN_STALLS = (1, 6)
# The last deployment must be over before the logs are collected.
DEPLOYMENT_SECONDS = 25


@dataclass(frozen=True, kw_only=True)
class BackgroundStalls(Step):
    """Stops one process after another, at random. A host is spared once its own fault is due."""

    length: Sequence[float]
    faults: Sequence[Fault]

    def play(self, run: Run, host: Host) -> Json:
        cluster, clock = run.cluster, run.clock
        draws, stalls = random.Random(cluster.scenario.name), []
        due = [(cluster.find(fault.host), fault.at) for fault in self.faults]
        while clock.now + max(BETWEEN_STALLS) + max(self.length) < cluster.scenario.seconds:
            clock.sleep(draws.uniform(*BETWEEN_STALLS))
            victim, seconds = draws.choice(cluster.observed), draws.uniform(*self.length)
            # The SIGCONT would lift a freeze.
            if not victim.is_running or any(faulty is victim and at < clock.now + seconds + 1 for faulty, at in due):
                continue
            start, end = clock.hold(victim.stopped(), seconds)
            stalls.append({"host": victim.name, "start": stamp(start), "end": stamp(end)})
        return {"do": "background-stalls", "stalls": stalls}


def steps_of(scenario: Scenario, own: Sequence[Step]) -> list[Step]:
    steps: list[Step] = []
    if scenario.background_stalls:
        faults = [step for step in own if isinstance(step, Fault)]
        steps.append(BackgroundStalls(host="ops-1", at=0, length=scenario.background_stalls, faults=faults))
    if every := scenario.background_deployments:
        moments = range(every, int(scenario.seconds) - DEPLOYMENT_SECONDS, every)
        steps += [Redeploy(host=scenario.tenant, at=at) for at in moments]
    if isinstance(scenario, RocketMQScenario):
        steps += [Replace(host=host, at=at) for host, at in scenario.replaced.items()]
    return steps
