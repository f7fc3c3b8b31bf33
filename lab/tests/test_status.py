import time
import unittest
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace

from lab.clock import Clock
from lab.status import statuses
from lab.steps.step import Condition, Run
from lab.support import LabError

THRICE = [(0, 2), (1000, 1002), (1500, 1502)]


@dataclass(frozen=True, kw_only=True)
class Harmless(Condition):
    def how(self):
        return "Nothing."

    def condition(self, run, host):
        return nullcontext()


class Statuses(unittest.TestCase):
    def test_each_status(self):
        for spans, logs_end, wanted in [
            ([(0, 60)], 50, ["ongoing"]),
            ([(0, 60)], 70, ["over"]),
            (THRICE, 1501, ["ongoing", "recurring"]),
            (THRICE, 1510, ["recurring", "ongoing"]),
            (THRICE, 1502 + 3 * 998 - 1, ["recurring"]),
            (THRICE, 1502 + 3 * 998, ["over"]),
        ]:
            self.assertEqual(statuses(spans, logs_end, stays=False, is_replaced=False), wanted, logs_end)

    def test_a_dead_host_stays_so_until_it_is_replaced(self):
        self.assertEqual(statuses([(0, 60)], 70, stays=True, is_replaced=False), ["ongoing"])
        self.assertEqual(statuses([(0, 60)], 70, stays=True, is_replaced=True), ["replaced"])

    def test_a_fault_that_comes_back_is_judged_by_what_the_logs_can_hold(self):
        run = Run(SimpleNamespace(scenario=SimpleNamespace(name="mine")), Clock(), Path())
        fault = Harmless(host="mq-1", cause="freeze", at=0, until=0.01, again=[0.05])
        self.assertEqual(fault.play(run, SimpleNamespace(name="mq-1"))["episodes"], 2)
        (start, end), (_, last) = run.spans(fault)
        self.assertEqual(fault.status(run, "mq-1", end), {"status": "over"})
        self.assertEqual(fault.status(run, "mq-1", last), {"status": "recurring", "also_right_status": ["ongoing"]})
        self.assertEqual(fault.status(run, "mq-1", time.time() + 3600), {"status": "over"})
        with self.assertRaisesRegex(LabError, "before the logs were copied"):
            fault.status(run, "mq-1", start)
