"""Holds one answer against the truth of one recording."""

from dataclasses import dataclass
from enum import IntEnum

from lab.scoring.answers import Answer, Claim
from lab.support import Json

NO_FAULT = "none"


class Outcome(IntEnum):
    """A run is as bad as its worst host."""

    RIGHT = 0
    UNDETERMINED = 1
    MISSED = 2
    WRONG = 3


@dataclass(frozen=True)
class Judgement:
    system: str
    injected: str
    outcome: Outcome
    right_host: bool
    confidently_wrong: bool
    false_alarms: list[str]
    """Healthy hosts that were called faulty."""


def judge(truth: Json, answer: Answer) -> Judgement:
    right: dict[str, set[str]] = {}
    for fault in truth["faults"]:
        right.setdefault(fault["host"], set()).update([fault["cause"], *fault.get("also_right", [])])
    hosts = {host: outcome_for(right.get(host, set()), answer.get(host)) for host in right | answer}
    return Judgement(
        system=truth["system"],
        injected=" and ".join(sorted({fault["cause"] for fault in truth["faults"]})) or NO_FAULT,
        outcome=max(hosts.values(), default=Outcome.RIGHT),
        right_host=right.keys() == answer.keys(),
        confidently_wrong=any(hosts[host] == Outcome.WRONG and answer[host].confidence == "high" for host in answer),
        false_alarms=[host for host, claim in answer.items() if host not in right and claim.verdict == "faulty"],
    )


def outcome_for(causes: set[str], claim: Claim | None) -> Outcome:
    if claim is None:
        return Outcome.MISSED
    if claim.cause in causes:
        return Outcome.RIGHT
    return Outcome.UNDETERMINED if causes and claim.cause == "undetermined" else Outcome.WRONG
