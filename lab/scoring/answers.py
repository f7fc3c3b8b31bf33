"""What mqdoctor, and a rule of thumb, make of a recording."""

import json
from collections import Counter
from dataclasses import asdict, dataclass
from datetime import datetime
from pathlib import Path

from lab.recording import LOGS, TRUTH
from lab.support import Json, LabError, sh

FIRST_SIGHT = "first-sight.json"
# The rule of thumb's reading of each kind of logged wait.
WAITS = {
    "slow-flush": "slow-disk",
    "slow-sync": "slow-disk",
    "put-in-lock": "slow-disk",
    "slow-put": "slow-disk",
    "gc-pause": "gc-pause",
    "jvm-stop": "gc-pause",
    "send-queue": "overload",
    "session-timeout": "network-partition",
}
# RocketMQ's send queue limit. Without a floor, the rule would blame some routine collection every time.
SHORTEST_WAIT_MS = 200


@dataclass(frozen=True)
class Claim:
    """The verdict and main finding for one host or group."""

    verdict: str
    cause: str
    confidence: str


Claims = dict[str, Claim]


@dataclass(frozen=True)
class Problem:
    subject: str
    """A host's name, or a group's label."""
    cause: str
    status: str


@dataclass(frozen=True)
class Answer:
    hosts: Claims
    groups: Claims | None = None
    """None from a version of mqdoctor that does not report on groups."""
    problems: tuple[Problem, ...] = ()
    """Worst first."""

    @property
    def claims(self) -> Claims:
        return self.hosts | {group_label(name): claim for name, claim in (self.groups or {}).items()}


def group_label(name: str) -> str:
    """No host's name has a space, so hosts and groups can share a table."""
    return f"group {name}"


@dataclass(frozen=True)
class Recording:
    folder: Path
    truth: Json

    @property
    def logs(self) -> Path:
        return self.folder / LOGS if (self.folder / LOGS).exists() else self.folder / "logs"


def recordings(folders: list[Path]) -> list[Recording]:
    """Each of `folders` is a recording, or holds some."""
    found = []
    for folder in folders:
        if not (truths := sorted([*folder.glob(TRUTH), *folder.glob(f"*/{TRUTH}")])):
            raise LabError(f"no {TRUTH} in {folder} or one level below; `python3 -m lab record` makes recordings")
        found += [Recording(truth.parent, read_json(truth)) for truth in truths]
    return found


def read_json(file: Path) -> Json:
    try:
        return dict(json.loads(file.read_text()))
    except ValueError as error:
        raise LabError(f"{file}: {error}; record it again") from None


def of_mqdoctor(binary: Path, recording: Recording) -> Answer:
    return of_diagnosis(json.loads(sh(binary, "diagnose", recording.logs, "--format", "json")))


def of_diagnosis(diagnosis: Json) -> Answer:
    def claims(subjects: list[Json]) -> Claims:
        return {
            each["name"]: Claim(each["verdict"], each["findings"][0]["cause"], each["findings"][0]["confidence"])
            for each in subjects
            if each["findings"]
        }

    def problem(entry: Json) -> Problem:
        subject = group_label(entry["subject"]) if entry["kind"] == "group" else entry["subject"]
        return Problem(subject, entry["cause"], entry["status"])

    groups = claims(diagnosis["groups"]) if "groups" in diagnosis else None
    return Answer(claims(diagnosis["hosts"]), groups, tuple(map(problem, diagnosis.get("problems", []))))


def at_first_sight(recording: Recording) -> Answer | None:
    """The file has a key for each host, and `groups` and `problems` if the binary reported them."""

    def claims(subjects: Json) -> Claims:
        return {name: Claim(**claim) for name, claim in subjects.items()}

    if not (file := recording.folder / FIRST_SIGHT).exists():
        return None
    kept = read_json(file)
    groups = kept.pop("groups", None)
    problems = tuple(Problem(**entry) for entry in kept.pop("problems", []))
    return Answer(claims(kept), None if groups is None else claims(groups), problems)


def keep_as_first_sight(recording: Recording, answer: Answer) -> None:
    """An answer that is already kept stays."""
    if at_first_sight(recording) is None:
        said = asdict(answer)
        kept = said["hosts"] | ({} if answer.groups is None else {"groups": said["groups"]})
        kept |= {"problems": said["problems"]} if answer.problems else {}
        (recording.folder / FIRST_SIGHT).write_text(json.dumps(kept, indent=1) + "\n")


def of_rule_of_thumb(binary: Path, recording: Recording) -> Answer:
    """It gets mqdoctor's parsed events, the names of the hosts, and nothing from before the load."""
    events = json.loads(sh(binary, "events", recording.logs, "--format", "json"))
    loaded = datetime.fromisoformat(recording.truth["load"][0]) if "load" in recording.truth else None
    under_load = [e for e in events if not (loaded and e["end"] and datetime.fromisoformat(e["end"]) < loaded)]
    return Answer(rule_of_thumb(under_load, recording.truth["hosts"]))


def rule_of_thumb(events: list[Json], hosts: Json) -> Claims:
    """Blame the broker named in most errors, and its longest logged wait."""
    labels: dict[str, str] = {}
    for name, host in sorted(hosts.items(), key=lambda item: item[1].get("role") == "slave"):
        for key in ("address", "broker_name", "broker_id"):
            labels.setdefault(str(host.get(key)), name)
    named = Counter(labels[label] for event in events for label in accused_by(event) if label in labels)
    if not named:
        return {}
    [(blamed, _)] = named.most_common(1)
    waits = [
        (event.get("queue_wait_ms") or event["duration_ms"] or 0, WAITS[event["kind"]])
        for event in events
        if event["host"] == blamed and event["kind"] in WAITS
    ]
    longest, cause = max(waits, default=(0, ""))
    return {blamed: Claim("faulty", cause if longest >= SHORTEST_WAIT_MS else "undetermined", "none")}


def accused_by(event: Json) -> list[str]:
    key = {"client-error": "broker", "unreachable": "broker", "isr-shrink": "dropped"}.get(event["kind"])
    return str(event[key]).split(",") if key and event[key] is not None else []
