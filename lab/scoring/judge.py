"""Holds one answer against the truth of one recording."""

from dataclasses import dataclass
from enum import Enum, IntEnum

from lab.scoring.aliases import with_host_names
from lab.scoring.answers import Answer, Claim, Claims, group_label
from lab.support import Json

NO_FAULT = "none"
SLOW_CONSUMER = "slow-consumer"


class Outcome(IntEnum):
    """A run is as bad as its worst host or group."""

    RIGHT = 0
    UNDETERMINED = 1
    MISSED = 2
    WRONG = 3


class Standing(Enum):
    """Of a status. `unknown` is weaker than the right one, but not wrong."""

    RIGHT = "right"
    UNKNOWN = "unknown"
    WRONG = "wrong"


@dataclass(frozen=True)
class StatusJudgement:
    subject: str
    said: str
    expected: str
    standing: Standing


@dataclass(frozen=True)
class Judgement:
    system: str
    injected: str
    outcome: Outcome
    right_host: bool
    confidently_wrong: bool
    false_alarms: list[str]
    """Healthy hosts and groups that were called faulty."""
    statuses: list[StatusJudgement]

    @property
    def wrong_statuses(self) -> list[StatusJudgement]:
        return [status for status in self.statuses if status.standing == Standing.WRONG]


def judge(truth: Json, answer: Answer) -> Judgement:
    answer = with_host_names(truth, answer)
    right: dict[str, set[str]] = {}
    for fault in truth["faults"]:
        right.setdefault(subject_of(fault, answer), set()).update(causes_of(fault))
    # A group's application may be named as well, but need not be.
    allowed = {fault["host"]: causes_of(fault) for fault in truth["faults"]} | right
    claims = without_echoes(truth, answer)
    outcomes = {name: outcome_for(allowed.get(name, set()), claims.get(name)) for name in right | claims}
    return Judgement(
        system=truth["system"],
        injected=" and ".join(sorted({fault["cause"] for fault in truth["faults"]})) or NO_FAULT,
        outcome=max(outcomes.values(), default=Outcome.RIGHT),
        right_host=right.keys() <= claims.keys() <= allowed.keys(),
        confidently_wrong=any(outcomes[name] == Outcome.WRONG and claims[name].confidence == "high" for name in claims),
        false_alarms=[name for name, claim in claims.items() if name not in allowed and claim.verdict == "faulty"],
        statuses=[status for fault in truth["faults"] if (status := judge_status(fault, answer))],
    )


def judge_status(fault: Json, answer: Answer) -> StatusJudgement | None:
    """None if the truth gives no status, or if no problem is this fault: the other columns count that."""
    subject = subject_of(fault, answer)
    own = [problem for problem in answer.problems if problem.subject == subject]
    matching = [
        problem for causes in (causes_of(fault), {"undetermined"}) for problem in own if problem.cause in causes
    ]
    if "status" not in fault or not matching:
        return None
    said = matching[0].status
    if said in (fault["status"], *fault.get("also_right_status", [])):
        standing = Standing.RIGHT
    else:
        standing = Standing.UNKNOWN if said == "unknown" else Standing.WRONG
    return StatusJudgement(subject, said, fault["status"], standing)


def causes_of(fault: Json) -> set[str]:
    return {fault["cause"], *fault.get("also_right", [])}


def subject_of(fault: Json, answer: Answer) -> str:
    """Where the finding has to be. A binary that knows no groups can still give the cause on the application."""
    on_host = answer.hosts.get(fault["host"])
    stands_in = answer.groups is None and on_host is not None and on_host.cause in causes_of(fault)
    return group_label(fault["group"]) if "group" in fault and not stands_in else str(fault["host"])


def without_echoes(truth: Json, answer: Answer) -> Claims:
    """Kafka's `slow-consumer` step names no group, so the same cause on a group is neither right nor wrong."""
    if not any(fault["cause"] == SLOW_CONSUMER and "group" not in fault for fault in truth["faults"]):
        return answer.claims
    groups = {name: claim for name, claim in (answer.groups or {}).items() if claim.cause != SLOW_CONSUMER}
    return Answer(answer.hosts, groups).claims


def outcome_for(causes: set[str], claim: Claim | None) -> Outcome:
    if claim is None:
        return Outcome.MISSED
    if claim.cause in causes:
        return Outcome.RIGHT
    return Outcome.UNDETERMINED if causes and claim.cause == "undetermined" else Outcome.WRONG
