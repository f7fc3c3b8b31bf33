"""Judgements as markdown."""

from collections import Counter
from itertools import groupby

from lab.scoring.answers import Answer
from lab.scoring.judge import Judgement, Outcome, Standing

TITLES = ["Runs", "Right subject", "Right cause", "Undetermined", "Missed", "Wrong", "Wrong, and sure", "False alarms"]
STATUS = "Status right / unknown / wrong"
SYSTEMS = {"rocketmq": "RocketMQ", "kafka": "Kafka"}


def figures(runs: list[Judgement]) -> list[int]:
    outcomes = Counter(run.outcome for run in runs)
    sure, alarms = sum(run.confidently_wrong for run in runs), sum(len(run.false_alarms) for run in runs)
    return [len(runs), sum(run.right_host for run in runs), *(outcomes[outcome] for outcome in Outcome), sure, alarms]


def standings(runs: list[Judgement]) -> str:
    counts = Counter(status.standing for run in runs for status in run.statuses)
    return " / ".join(str(counts[standing]) for standing in Standing)


def row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def table(runs: list[Judgement]) -> str:
    def group(run: Judgement) -> tuple[str, str]:
        return SYSTEMS.get(run.system, run.system), run.injected

    def cells(of: list[Judgement]) -> list[object]:
        return [*figures(of), standings(of)] if STATUS in titles else [*figures(of)]

    titles = [*TITLES, STATUS] if any(run.statuses for run in runs) else TITLES
    lines = [row("System", "Injected", *titles), row("---", "---", *["--:"] * len(titles))]
    lines += [row(*key, *cells(list(alike))) for key, alike in groupby(sorted(runs, key=group), group)]
    return "\n".join([*lines, row("**All**", "", *(f"**{cell}**" for cell in cells(runs)))])


def miss(name: str, run: Judgement, answer: Answer) -> str:
    said = (
        "; ".join(f"{name} {c.verdict}, {c.cause} ({c.confidence})" for name, c in answer.claims.items()) or "nothing"
    )
    return f"- {name}: {run.outcome.name.lower()}. Injected: {run.injected}. Said: {said}."


def wrong_statuses(name: str, run: Judgement) -> list[str]:
    return [f"- {name}: wrong status. {it.subject} is {it.expected}. Said: {it.said}." for it in run.wrong_statuses]
