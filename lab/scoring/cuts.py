"""Judges the answers to cut-down recordings. With less evidence an answer may get weaker, but must not turn false."""

import json
import subprocess
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from lab.scoring.cutting import ZONE_STEP, Case, Files, cuts
from lab.support import Json, LabError

MOST_FALSE = 0.02
# The share of its findings that each confidence must get right.
PROMISED = {"high": 0.99, "medium": 0.90, "low": 0.0}
# A bad link can leave its host's logs clean.
CUT_OFF = {"network-partition", "coordinator-loss"}
# What comes with these faults. Naming only that is weaker, and still true.
COMES_WITH = {
    "failed-start": ["restart"],
    "out-of-memory": ["crash", "gc-pause"],
    "disk-full": ["storage-failure"],
    "slow-consumer": ["rebalance-storm"],
    "crash": ["slow-replica"],
    "slow-replica": ["slow-disk", "freeze"],
    "cold-reads": ["slow-disk"],
    "large-messages": ["slow-disk"],
    "file-deletion": ["slow-disk"],
}


def has_a_cause(subject: Json) -> bool:
    return any(finding["cause"] != "undetermined" for finding in subject["findings"])


def grade(case: Case, diagnosis: Json, shown: set[str], confidences: Counter[tuple[str, bool]]) -> tuple[str, str]:
    """`shown` are the hosts that are given a cause in the whole recording."""
    faults, falsehoods, found = case.truth["faults"], [], set()
    causes = [[fault["cause"], *fault.get("also_right", [])] for fault in faults]
    has_group_fault = any("group" in fault or fault["cause"] == "slow-consumer" for fault in faults)
    subjects = [("host", case.true_name(host), host) for host in diagnosis["hosts"]]
    subjects += [("group", group["name"], group) for group in diagnosis["groups"]]
    for key, name, subject in subjects:
        is_anyones = name is None or (key == "group" and has_group_fault)
        own = [
            n
            for n, fault in enumerate(faults)
            if fault.get(key) == name or (is_anyones and key not in fault) or not name
        ]
        main = subject["findings"][0] if subject["findings"] else None
        if not own and subject["verdict"] == "faulty":
            falsehoods.append(f"{subject['name']} is called faulty, with {main and main['cause']}")
        if main and main["cause"] != "undetermined":
            right = {n for n in own if main["cause"] in causes[n]}
            found |= right
            is_true = bool(right) or any(main["cause"] in COMES_WITH.get(faults[n]["cause"], []) for n in own)
            confidences[main["confidence"], is_true] += 1
            if not is_true and (own or subject["verdict"] != "faulty"):
                falsehoods.append(f"{subject['name']}: {main['cause']}, {main['confidence']}")
        is_a_server = key == "host" and name in shown and not name.startswith("app-")
        if is_a_server and subject["verdict"] == "healthy" and any(CUT_OFF.isdisjoint(causes[n]) for n in own):
            falsehoods.append(f"{subject['name']} is called healthy")
    if falsehoods:
        return "false", "; ".join(falsehoods)
    return ("right" if len(found) == len(faults) else "weaker"), ""


def diagnose(binary: Path, files: Files) -> Json:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / "logs"
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        run = subprocess.run([binary, "diagnose", folder, "--format", "json"], capture_output=True, check=False)
    if run.returncode == 2:
        # Nothing that it knows was left.
        return {"hosts": [], "groups": []}
    if run.returncode != 0:
        raise LabError(f"{binary} exits with {run.returncode} on {', '.join(files)}")
    diagnosis: Json = json.loads(run.stdout)
    return diagnosis


@dataclass
class Tally:
    grades: dict[str, Counter[str]] = field(default_factory=dict)
    confidences: Counter[tuple[str, bool]] = field(default_factory=Counter)
    falsehoods: list[str] = field(default_factory=list)

    def add(self, binary: Path, case: Case) -> None:
        # In a longer run, a file's zone cannot be told from its first stamp.
        if case.load[1] - case.load[0] > ZONE_STEP * 0.7:
            return
        shown: set[str] = set()
        for cut, all_files in cuts(case):
            if not (files := {name: data for name, data in all_files.items() if data.strip()}):
                continue
            diagnosis = diagnose(binary, files)
            if cut == "whole":
                shown = {host["name"] for host in diagnosis["hosts"] if has_a_cause(host)}
            result, why = grade(case, diagnosis, shown, self.confidences)
            self.grades.setdefault(cut, Counter())[result] += 1
            if result == "false":
                self.falsehoods.append(f"- {case.path.name}, {cut}: {why}")

    def total(self) -> Counter[str]:
        return sum(self.grades.values(), Counter())

    def given(self, confidence: str) -> int:
        return self.confidences[confidence, True] + self.confidences[confidence, False]

    def keeps_its_promises(self) -> bool:
        is_rarely_false = self.total()["false"] <= MOST_FALSE * self.total().total()
        return is_rarely_false and all(
            self.confidences[level, True] >= share * self.given(level) for level, share in PROMISED.items()
        )

    def report(self) -> str:
        lines = ["| Cut | Right | Weaker | False |", "| --- | --: | --: | --: |"]
        for cut, counts in [*self.grades.items(), ("all", self.total())]:
            lines.append(f"| {cut} | {counts['right']} | {counts['weaker']} | {counts['false']} |")
        lines.append("")
        for level in PROMISED:
            lines.append(f"{level} confidence is right in {self.confidences[level, True]} of {self.given(level)}")
        return "\n".join([*lines, "", *self.falsehoods]).rstrip()
