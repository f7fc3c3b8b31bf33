"""python3 -m lab list | record NAME... | score FOLDER... | cuts FOLDER..."""

import argparse
import signal
import sys
from pathlib import Path
from types import FrameType

from lab import batch, catalogue, record
from lab.scoring import answers, report
from lab.scoring.cuts import Tally
from lab.scoring.cutting import Case
from lab.scoring.judge import Outcome, judge
from lab.support import LAB, LabError

ENDING_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m lab", description=sys.modules["lab"].__doc__)
    commands = parser.add_subparsers(required=True)
    listing = commands.add_parser("list", help="list the scenarios")
    listing.set_defaults(command=list_scenarios)
    recorder = commands.add_parser("record", help="run scenarios and keep their logs with the truth (needs root)")
    recorder.set_defaults(command=record_scenarios)
    recorder.add_argument("names", nargs="+", metavar="NAME", help="a scenario, or a pattern such as '*-messy-*'")
    recorder.add_argument("--jobs", type=int, default=1, metavar="N", help="record so many at a time")
    recorder.add_argument("--out", type=Path, required=True, help="gets a folder for each scenario")
    recorder.add_argument("--work", type=Path, default=LAB.parent / "target/lab", help="for JDKs, jars and scratch")
    recorder.add_argument("--inside", action="store_true", help=argparse.SUPPRESS)
    for command in (listing, recorder):
        command.add_argument("--scenarios", type=Path, default=catalogue.SCENARIOS, help="a folder of scenario files")
    scorer = commands.add_parser("score", help="judge answers against the truth of recordings")
    scorer.set_defaults(command=score)
    cutter = commands.add_parser("cuts", help="judge the answers to recordings that are cut down as people cut logs")
    cutter.set_defaults(command=score_cuts)
    for command in (scorer, cutter):
        command.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    for command in (recorder, scorer, cutter):
        command.add_argument("--bin", type=Path, default=LAB.parent / "target/release/mqdoctor", help="mqdoctor")
    whose = scorer.add_mutually_exclusive_group()
    whose.add_argument("--first-sight", action="store_true", help="judge each one's first answer, and keep it if new")
    whose.add_argument("--rule-of-thumb", action="store_true", help="judge the rule of thumb instead of mqdoctor")
    return parser.parse_args()


def list_scenarios(options: argparse.Namespace) -> int:
    for name, plan in catalogue.read(options.scenarios).items():
        kinds = dict.fromkeys(step["do"] for step in plan.scenario.steps)
        print(f"{name:42} {plan.scenario.seconds:5.0f} s  {', '.join(kinds)}".rstrip())
    return 0


def record_scenarios(options: argparse.Namespace) -> int:
    plans = catalogue.select(catalogue.read(options.scenarios), options.names)
    paths = {key: getattr(options, key).resolve() for key in ("work", "out", "scenarios", "bin")}
    paths["work"].mkdir(parents=True, exist_ok=True)
    if options.inside:
        record.inside(plans[0], paths["work"], paths["out"], paths["bin"])
        return 0
    if options.jobs < 1:
        raise LabError("--jobs must be 1 or more")
    if any(plan.scenario.by_collect for plan in plans):
        require(options.bin)
    record.prepare(plans, paths["work"])
    flags = [f"--{key}={path}" for key, path in paths.items()]
    if failed := batch.record_all(plans, options.jobs, lambda plan: record.isolated(plan, flags)):
        raise LabError(f"not recorded: {' '.join(failed)}")
    return 0


def score(options: argparse.Namespace) -> int:
    """Exits with 1 if any run is not right, or any status is wrong."""
    runs, misses = [], []
    for recording in answers.recordings(options.folders):
        answer = answer_for(recording, options)
        runs.append(run := judge(recording.truth, answer))
        if run.outcome != Outcome.RIGHT:
            misses.append(report.miss(recording.folder.name, run, answer))
        misses += report.wrong_statuses(recording.folder.name, run)
    print("\n".join([report.table(runs), "", *misses]).rstrip())
    return int(bool(misses))


def score_cuts(options: argparse.Namespace) -> int:
    """Exits with 1 if too many answers are false, or a confidence is right less often than it promises."""
    require(options.bin)
    tally = Tally()
    for recording in answers.recordings(options.folders):
        tally.add(options.bin, Case(recording.folder))
    print(tally.report())
    return int(not tally.keeps_its_promises())


def answer_for(recording: answers.Recording, options: argparse.Namespace) -> answers.Answer:
    if options.first_sight and (kept := answers.at_first_sight(recording)) is not None:
        return kept
    require(options.bin)
    if options.rule_of_thumb:
        return answers.of_rule_of_thumb(options.bin, recording)
    answer = answers.of_mqdoctor(options.bin, recording)
    if options.first_sight:
        answers.keep_as_first_sight(recording, answer)
    return answer


def require(binary: Path) -> None:
    if not binary.is_file():
        raise LabError(f"no {binary}; run `cargo build --release`, or give --bin")


def interrupt_once(number: int, frame: FrameType | None) -> None:
    """A second Ctrl-C must not cut the cleaning up short."""
    for each in ENDING_SIGNALS:
        signal.signal(each, lambda *_: None)
    raise KeyboardInterrupt


def main() -> int:
    options = parse()
    for number in ENDING_SIGNALS:
        signal.signal(number, interrupt_once)
    try:
        return int(options.command(options))
    except LabError as error:
        print(f"lab: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 128 + signal.SIGINT


if __name__ == "__main__":
    sys.exit(main())
