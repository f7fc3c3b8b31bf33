"""Judgements as markdown."""

from collections import Counter
from itertools import groupby

from lab.scoring.answers import Answer
from lab.scoring.judge import Judgement, Outcome

TITLES = ["Runs", "Right subject", "Right cause", "Undetermined", "Missed", "Wrong", "Wrong, and sure", "False alarms"]
SYSTEMS = {"rocketmq": "RocketMQ", "kafka": "Kafka"}


def figures(runs: list[Judgement]) -> list[int]:
    outcomes = Counter(run.outcome for run in runs)
    sure, alarms = sum(run.confidently_wrong for run in runs), sum(len(run.false_alarms) for run in runs)
    return [len(runs), sum(run.right_host for run in runs), *(outcomes[outcome] for outcome in Outcome), sure, alarms]


def row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def table(runs: list[Judgement]) -> str:
    def group(run: Judgement) -> tuple[str, str]:
        return SYSTEMS.get(run.system, run.system), run.injected

    lines = [row("System", "Injected", *TITLES), row("---", "---", *["--:"] * len(TITLES))]
    lines += [row(*key, *figures(list(alike))) for key, alike in groupby(sorted(runs, key=group), group)]
    return "\n".join([*lines, row("**All**", "", *(f"**{figure}**" for figure in figures(runs)))])


def miss(name: str, run: Judgement, answer: Answer) -> str:
    said = (
        "; ".join(f"{name} {c.verdict}, {c.cause} ({c.confidence})" for name, c in answer.claims.items()) or "nothing"
    )
    return f"- {name}: {run.outcome.name.lower()}. Injected: {run.injected}. Said: {said}."
