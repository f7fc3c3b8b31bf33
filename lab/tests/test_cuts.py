import unittest
from collections import Counter

from lab.scoring.cuts import grade
from lab.scoring.cutting import Case, cuts
from lab.support import LAB

CASE = Case(LAB / "recordings/rmq-shift-paused-machine-4.7.1")


def graded(name, verdict, cause=None):
    findings = [{"cause": cause, "confidence": "high"}] if cause else []
    host = {"name": name, "verdict": verdict, "findings": findings, "processes": []}
    return grade(CASE, {"hosts": [host], "groups": []}, {"mq-1"}, Counter())[0]


class CutsTest(unittest.TestCase):
    def test_each_cut_keeps_only_what_it_says(self):
        files = dict(cuts(CASE))
        self.assertEqual({name.split("/")[0] for name in files["clients only"]}, {"app-1"})
        self.assertEqual({name.split("/")[0] for name in files["all but its host"]}, {"app-1", "mq-3"})
        self.assertLess(*(sum(map(len, files[cut].values())) for cut in ("copied during the fault", "whole")))

    def test_less_is_weaker_and_anything_else_is_false(self):
        self.assertEqual(graded("mq-1", "faulty", "freeze"), "right")
        self.assertEqual(graded("mq-1", "warning", "undetermined"), "weaker")
        self.assertEqual(graded("mq-1", "faulty", "slow-disk"), "false")
        self.assertEqual(graded("mq-1", "healthy"), "false")
        self.assertEqual(graded("mq-3", "faulty", "undetermined"), "false")
