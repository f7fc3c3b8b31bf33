import unittest
from unittest import mock

from lab import batch, catalogue
from lab.support import LabError

PLANS = {
    name: catalogue.plan("kafka", name, {"version": "3.9.1", "seconds": seconds})
    for name, seconds in {"short-a": 2, "long": 20, "short-failing": 3, "short-b": 2}.items()
}


class Child:
    """Ends after one poll for each of its scenario's seconds."""

    def __init__(self, plan):
        self.name, self.left, self.returncode = plan.scenario.name, plan.scenario.seconds, None

    def poll(self):
        self.left -= 1
        if self.left <= 0:
            self.returncode = int("failing" in self.name)
        return self.returncode


class Batch(unittest.TestCase):
    def test_the_short_ones_take_turns_beside_the_long_one_and_a_failure_stops_none(self):
        children, beside = [], {}

        def start(plan):
            beside[plan.scenario.name] = [child.name for child in children if child.returncode is None]
            children.append(Child(plan))
            return children[-1]

        with mock.patch.object(batch, "POLL", 0):
            self.assertEqual(batch.record_all(list(PLANS.values()), 2, start), ["short-failing"])
        self.assertEqual(beside, {"long": [], "short-failing": ["long"], "short-a": ["long"], "short-b": ["long"]})

    def test_a_scenario_is_selected_once_and_a_pattern_must_match(self):
        names = [plan.scenario.name for plan in catalogue.select(PLANS, ["short-?", "short-a"])]
        self.assertEqual(names, ["short-a", "short-b"])
        with self.assertRaisesRegex(LabError, "no scenario shrot"):
            catalogue.select(PLANS, ["long", "shrot*"])
