import tempfile
import unittest
from dataclasses import fields
from pathlib import Path

from lab import catalogue
from lab.kafka.groups import offsets_partition
from lab.rocketmq.scenario import Consumer
from lab.steps import KINDS
from lab.support import LAB, LabError


def refusal(table):
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "kafka.toml").write_text(f'[mine]\nversion = "3.9.1"\nseconds = 60\n{table}\n')
        try:
            catalogue.read(Path(folder))
        except LabError as error:
            return str(error)
    return "accepted"


class Scenarios(unittest.TestCase):
    def test_every_recording_has_a_scenario_and_every_kind_of_step_is_used(self):
        plans = catalogue.read(catalogue.SCENARIOS)
        recorded = {folder.name for folder in LAB.parent.glob("*/recordings/*")}
        self.assertEqual(recorded - plans.keys(), set())
        self.assertEqual({step["do"] for plan in plans.values() for step in plan.scenario.steps}, set(KINDS))

    def test_a_wrong_scenario_is_refused_with_its_file_and_name(self):
        for table, words in [
            ('steps = [{ do = "cut", host = "kafka-0", at = 1, until = 2, peers = ["brokers"] }]', "peers must be"),
            ('steps = [{ do = "freeze", host = "kafka-0", at = 1, until = 2, length = [5] }]', "ranges of seconds"),
            ('steps = [{ do = "failed-start", host = "kafka-0", at = 1, until = 2 }]', "either port or lock"),
            ('client = "grpc"', "client must be java or librdkafka"),
            ('client = "librdkafka"\nclocks = { app-1 = 5 }', "shift the servers' clocks"),
            ("background_stalls = [0.1]", "range of seconds"),
            ("background_deployments = 40", "needs busy"),
            ("collected = { kafka-0 = 61 }", "within the run's 60 seconds"),
            ("logs_from = 30\ncopied_at = 20", "logs_from and then copied_at"),
            ("logs_from = 30\nrotations = [20]", "between the seconds 30 and 60"),
            ("logs_from = 5\nkeep_stdout = true", "work on files"),
            ('copied_at = 9\nsteps = [{ do = "crash", host = "kafka-0", at = 9, until = 20 }]', "outside the logs"),
            ('steps = [{ do = "cut", host = "kafka-0", at = 1, until = 20, again = [10] }]', "after the end"),
            ('steps = [{ do = "cut", host = "kafka-0", at = 1, until = 20, again = [50] }]', "within the run's 60"),
            ("brokres = 3", "brokres"),
            ('zone = "Asia/Shangai"', "unknown zone Asia/Shangai"),
            ('steps = [{ do = "surge", host = "kafka-0", at = 1, until = 2 }]', "is not one of .*crash"),
            ('steps = [{ do = "crash", host = "kafka-0", at = 1 }]', "until"),
            ('steps = [{ do = "crash", host = "kafka-0", at = 1, until = 61 }]', "within the run's 60 seconds"),
        ]:
            self.assertRegex(refusal(table), f"kafka.toml: mine: .*{words}")

    def test_switches_add_steps_but_no_fault(self):
        switches = {"busy": True, "background_deployments": 40, "background_stalls": [0.1, 0.2]}
        table = {"version": "4.4.0", "seconds": 130, "collected": {"kafka-0": 90}, **switches}
        steps = [(type(step).__name__, step.host, step.at) for step in catalogue.plan("kafka", "mine", table).steps]
        deployments = [("Redeploy", "app-2", 40), ("Redeploy", "app-2", 80)]
        self.assertEqual(steps, [("Collect", "kafka-0", 90), ("BackgroundStalls", "ops-1", 0), *deployments])

    def test_a_scenario_overrides_the_defaults_of_its_file(self):
        with tempfile.TemporaryDirectory() as folder:
            (Path(folder) / "kafka.toml").write_text('[defaults]\nversion = "3.9.1"\nseconds = 60\n[mine]\nseconds = 9')
            [plan] = catalogue.read(Path(folder)).values()
        self.assertEqual((plan.scenario.name, plan.scenario.version, plan.scenario.seconds), ("mine", "3.9.1", 9))

    def test_only_a_broker_with_a_fixed_role_is_replaced_and_only_in_time(self):
        table = {"version": "4.9.7", "seconds": 200}
        [step] = catalogue.plan("rocketmq", "mine", table | {"replaced": {"mq-2": 100}}).steps
        self.assertEqual((type(step).__name__, step.host, step.at), ("Replace", "mq-2", 100))
        for replaced, words in [({"mq-3": 100}, "cannot be replaced"), ({"mq-2": 190}, "before the logs end")]:
            with self.assertRaisesRegex(ValueError, words):
                catalogue.plan("rocketmq", "mine", table | {"replaced": replaced})

    def test_every_field_and_step_is_documented(self):
        manual = (LAB.parent / "docs/lab.md").read_text()
        classes = [*KINDS.values(), Consumer, *(scenario for scenario, _ in catalogue.SYSTEMS.values())]
        names = {*KINDS, *(field.name for kind in classes for field in fields(kind))} - {"name"}
        self.assertEqual([name for name in names if f"`{name}`" not in manual], [])

    def test_a_group_maps_to_the_partition_that_kafka_gives_it(self):
        # "billing".hashCode() is -109829509, and "a".hashCode() is 97.
        self.assertEqual([offsets_partition("billing"), offsets_partition("a")], [9, 47])
