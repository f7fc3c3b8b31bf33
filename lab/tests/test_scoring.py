import tempfile
import unittest
from pathlib import Path

from lab.scoring import answers, report
from lab.scoring.answers import Answer, Claim, Problem, Recording
from lab.scoring.judge import Outcome, judge
from lab.support import LAB, LabError

SLOW_DISK = {"system": "rocketmq", "faults": [{"host": "mq-2", "cause": "slow-disk"}]}
STUCK_GROUP = {"system": "rocketmq", "faults": [{"host": "app-2", "group": "billing", "cause": "stuck-consumer"}]}
STUCK = Claim("faulty", "stuck-consumer", "high")
HOSTS = {
    "mq-1": {"broker_name": "a", "address": "192.0.2.21:10911", "role": "slave"},
    "mq-2": {"broker_name": "a", "address": "192.0.2.22:10911", "role": "master"},
    "mq-3": {"broker_name": "b", "address": "192.0.2.23:10911", "role": "master"},
}


def faulty(cause, confidence="high"):
    return Claim("faulty", cause, confidence)


def error(broker):
    return {"kind": "client-error", "host": "app-1", "broker": broker}


def wait(kind, host, millis):
    return {"kind": kind, "host": host, "duration_ms": millis}


class Judging(unittest.TestCase):
    def test_each_outcome(self):
        for answer, figures in [
            ({"mq-2": faulty("slow-disk")}, [1, 1, 1, 0, 0, 0, 0, 0]),
            ({"mq-2": faulty("undetermined", "low")}, [1, 1, 0, 1, 0, 0, 0, 0]),
            ({}, [1, 0, 0, 0, 1, 0, 0, 0]),
            ({"mq-2": faulty("freeze", "medium")}, [1, 1, 0, 0, 0, 1, 0, 0]),
            ({"mq-2": faulty("freeze")}, [1, 1, 0, 0, 0, 1, 1, 0]),
            ({"mq-2": faulty("slow-disk"), "mq-1": faulty("undetermined", "low")}, [1, 0, 0, 0, 0, 1, 0, 1]),
        ]:
            self.assertEqual(report.figures([judge(SLOW_DISK, Answer(answer))]), figures, answer)

    def test_only_a_broker_whose_files_were_withheld_may_go_by_another_name(self):
        for withheld, name, outcome in [
            ("mq-2/*", "a", Outcome.RIGHT),
            ("mq-*/*", "a", Outcome.RIGHT),
            ("mq-2/*", "192.0.2.22:10911", Outcome.RIGHT),
            ("mq-2/*", "192.0.2.221:10911", Outcome.WRONG),
            ("mq-2/*", "b", Outcome.WRONG),
            ("*gc*", "a", Outcome.WRONG),
        ]:
            truth = SLOW_DISK | {"hosts": HOSTS, "withheld": [withheld]}
            self.assertEqual(judge(truth, Answer({name: faulty("slow-disk")})).outcome, outcome, (withheld, name))

    def test_a_warning_in_a_healthy_run_is_wrong_but_no_false_alarm(self):
        healthy = {"system": "kafka", "faults": []}
        self.assertEqual(judge(healthy, Answer({})).outcome, Outcome.RIGHT)
        run = judge(healthy, Answer({"kafka-1": Claim("warning", "gc-pause", "medium")}))
        self.assertEqual((run.outcome, run.false_alarms), (Outcome.WRONG, []))


class Groups(unittest.TestCase):
    def test_the_group_decides_and_its_application_may_agree(self):
        for hosts, groups, figures in [
            ({}, {"billing": STUCK}, [1, 1, 1, 0, 0, 0, 0, 0]),
            ({"app-2": STUCK}, {"billing": STUCK}, [1, 1, 1, 0, 0, 0, 0, 0]),
            ({"app-2": STUCK}, {}, [1, 0, 0, 0, 1, 0, 0, 0]),
            ({}, {"billing": faulty("undetermined")}, [1, 1, 0, 1, 0, 0, 0, 0]),
            ({}, {"billing": faulty("slow-consumer")}, [1, 1, 0, 0, 0, 1, 1, 0]),
            ({"app-2": faulty("freeze")}, {"billing": STUCK}, [1, 1, 0, 0, 0, 1, 1, 0]),
            ({"app-1": STUCK}, {"billing": STUCK}, [1, 0, 0, 0, 0, 1, 1, 1]),
            ({}, {"billing": STUCK, "shipping": STUCK}, [1, 0, 0, 0, 0, 1, 1, 1]),
        ]:
            self.assertEqual(report.figures([judge(STUCK_GROUP, Answer(hosts, groups))]), figures, (hosts, groups))

    def test_a_binary_without_groups_needs_the_cause_on_the_application(self):
        for hosts, outcome in [
            ({}, Outcome.MISSED),
            ({"app-2": faulty("undetermined")}, Outcome.MISSED),
            ({"app-2": STUCK}, Outcome.RIGHT),
            ({"app-1": STUCK}, Outcome.WRONG),
        ]:
            self.assertEqual(judge(STUCK_GROUP, Answer(hosts)).outcome, outcome, hosts)

    def test_a_slow_consumer_without_a_group_in_its_truth_is_judged_by_its_host(self):
        truth, slow = {"system": "kafka", "faults": [{"host": "app-2", "cause": "slow-consumer"}]}, "slow-consumer"
        for hosts, groups, outcome in [
            ({"app-2": faulty(slow)}, {"billing": faulty(slow)}, Outcome.RIGHT),
            ({}, {"billing": faulty(slow)}, Outcome.MISSED),
            ({"app-2": faulty(slow)}, {"billing": STUCK}, Outcome.WRONG),
        ]:
            self.assertEqual(judge(truth, Answer(hosts, groups)).outcome, outcome, (hosts, groups))

    def test_only_the_first_finding_of_a_group_is_its_claim(self):
        findings = [{"cause": cause, "confidence": "high"} for cause in ("stuck-consumer", "slow-consumer")]
        groups = [{"name": "billing", "verdict": "faulty", "findings": findings}, {"name": "audit", "findings": []}]
        self.assertEqual(answers.of_diagnosis({"hosts": [], "groups": groups}), Answer({}, {"billing": STUCK}))
        self.assertIsNone(answers.of_diagnosis({"hosts": []}).groups)


class Statuses(unittest.TestCase):
    FAULT = {"host": "mq-2", "cause": "slow-disk", "status": "recurring", "also_right_status": ["ongoing"]}

    def judged(self, *problems, fault=FAULT):
        answer = Answer({"mq-2": faulty("slow-disk")}, {}, tuple(Problem(*problem) for problem in problems))
        return judge({"system": "rocketmq", "faults": [fault]}, answer)

    def test_the_problem_that_is_the_fault_is_judged(self):
        for problems, standings in [
            ([("mq-2", "slow-disk", "recurring")], "1 / 0 / 0"),
            ([("mq-2", "slow-disk", "ongoing")], "1 / 0 / 0"),
            ([("mq-2", "slow-disk", "unknown")], "0 / 1 / 0"),
            ([("mq-2", "slow-disk", "over")], "0 / 0 / 1"),
            ([("mq-2", "undetermined", "over")], "0 / 0 / 1"),
            ([("mq-2", "undetermined", "over"), ("mq-2", "slow-disk", "recurring")], "1 / 0 / 0"),
            ([("mq-1", "slow-disk", "over"), ("mq-2", "restart", "over")], "0 / 0 / 0"),
        ]:
            self.assertEqual(report.standings([self.judged(*problems)]), standings, problems)

    def test_a_wrong_status_has_its_own_column_and_line(self):
        run = self.judged(("mq-2", "slow-disk", "over"))
        self.assertEqual(run.outcome, Outcome.RIGHT)
        self.assertIn("| RocketMQ | slow-disk | 1 | 1 | 1 | 0 | 0 | 0 | 0 | 0 | 0 / 0 / 1 |", report.table([run]))
        self.assertEqual(report.wrong_statuses("mine", run), ["- mine: wrong status. mq-2 is recurring. Said: over."])

    def test_a_truth_without_a_status_has_no_column(self):
        run = self.judged(("mq-2", "slow-disk", "over"), fault=SLOW_DISK["faults"][0])
        self.assertNotIn("Status", report.table([run]))

    def test_a_groups_status_is_read_and_kept(self):
        problems = [{"subject": "billing", "kind": "group", "cause": "stuck-consumer", "status": "ongoing"}]
        answer = answers.of_diagnosis({"hosts": [], "groups": [], "problems": problems})
        truth = STUCK_GROUP | {"faults": [STUCK_GROUP["faults"][0] | {"status": "ongoing"}]}
        self.assertEqual(report.standings([judge(truth, answer)]), "1 / 0 / 0")
        with tempfile.TemporaryDirectory() as folder:
            answers.keep_as_first_sight(recording := Recording(Path(folder), truth), answer)
            self.assertEqual(answers.at_first_sight(recording), answer)


class RuleOfThumb(unittest.TestCase):
    def test_it_blames_the_master_named_most_and_its_longest_wait(self):
        events = [error("a"), error("192.0.2.22:10911"), error("b"), error(None)]
        events += [wait("gc-pause", "mq-2", 300), wait("slow-flush", "mq-2", 900), wait("gc-pause", "mq-3", 5000)]
        self.assertEqual(answers.rule_of_thumb(events, HOSTS), {"mq-2": faulty("slow-disk", "none")})

    def test_it_needs_an_error_and_a_real_wait(self):
        routine = wait("gc-pause", "mq-3", 40)
        self.assertEqual(answers.rule_of_thumb([routine], HOSTS), {})
        self.assertEqual(answers.rule_of_thumb([routine, error("b")], HOSTS)["mq-3"].cause, "undetermined")


class FirstSight(unittest.TestCase):
    def test_a_later_answer_never_replaces_the_first(self):
        with tempfile.TemporaryDirectory() as folder:
            recording = Recording(Path(folder), SLOW_DISK)
            answers.keep_as_first_sight(recording, Answer({}))
            answers.keep_as_first_sight(recording, Answer({"mq-2": faulty("slow-disk")}))
            self.assertEqual(answers.at_first_sight(recording), Answer({}))

    def test_groups_are_kept_and_so_is_their_absence(self):
        for groups in (None, {}, {"billing": STUCK}):
            with tempfile.TemporaryDirectory() as folder:
                recording, answer = Recording(Path(folder), STUCK_GROUP), Answer({"app-2": STUCK}, groups)
                answers.keep_as_first_sight(recording, answer)
                self.assertEqual(answers.at_first_sight(recording), answer)

    def test_the_published_table_is_what_the_kept_answers_give(self):
        runs = [
            judge(it.truth, answers.at_first_sight(it))
            for it in answers.recordings(sorted(LAB.glob("recordings/*-night-*")))
        ]
        self.assertIn(report.table(runs), (LAB.parent / "docs/accuracy.md").read_text())

    def test_a_folder_without_recordings_is_refused(self):
        with self.assertRaisesRegex(LabError, "no truth.json in"):
            answers.recordings([LAB / "java"])
