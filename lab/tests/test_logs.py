import gzip
import tempfile
import unittest
from functools import partial
from pathlib import Path

from lab import gathering, recording
from lab.machine import rotation
from lab.rocketmq.logging import archive_name
from lab.support import LabError


class Rotation(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "rocketmqlogs").mkdir()

    def writer(self, name, mode="ab"):
        return self.enterContext((self.folder / name).open(mode, buffering=0))

    def files(self):
        found = {str(file.relative_to(self.folder)): file.read_bytes() for file in self.folder.rglob("*.*")}
        return {name: gzip.decompress(data) if name.endswith(".gz") else data for name, data in found.items()}

    def test_the_newest_part_is_the_first_and_the_writer_goes_on(self):
        store, gc = self.writer("rocketmqlogs/store.log"), self.writer("rmq_srv_gc_7.log")
        self.writer("rocketmqlogs/lock.log")
        store.write(b"start-up\n")
        rotation.discard(self.folder)
        for line in (b"one\n", b"two\n"):
            store.write(line)
            gc.write(line)
            rotation.rotate(self.folder, partial(archive_name, (4, 9, 7)))
        store.write(b"three\n")
        wanted = {
            "rocketmqlogs/otherdays/store.2.log.gz": b"one\n",
            "rocketmqlogs/otherdays/store.1.log.gz": b"two\n",
            "rocketmqlogs/store.log": b"three\n",
            "rocketmqlogs/lock.log": b"",
            "rmq_srv_gc_7.log": b"one\ntwo\n",
        }
        self.assertEqual(self.files(), wanted)

    def test_a_clients_parts_are_named_by_its_release(self):
        for release, log, part in [
            ((4, 9, 7), "rocketmqlogs/rocketmq_client.log", "rocketmqlogs/rocketmq_client.log.1"),
            ((5, 3, 3), "rocketmqlogs/rocketmq_client.log", "rocketmqlogs/other_days/rocketmq_client-1.log.gz"),
            ((5, 3, 3), "app.log", "app.log.1"),
        ]:
            self.assertEqual(archive_name(release, Path(log), 1), Path(part))

    def test_a_writer_that_does_not_append_leaves_no_zeros_and_no_half_line(self):
        gc = self.writer("gc.log.0.current", "wb")
        gc.write(b"2026-03-09T04:12:00 [GC pa")
        rotation.discard(self.folder)
        gc.write(b"use]\n   [Eden]\n2026-03-09T04:13:00 [GC pause]\n")
        self.assertEqual(rotation.without_hole(self.files()["gc.log.0.current"]), b"2026-03-09T04:13:00 [GC pause]\n")


class Withholding(unittest.TestCase):
    def test_a_pattern_reaches_into_folders(self):
        hosts = [{"app-1/rocketmqlogs/rocketmq_client.log": b"x"}, {"mq-1/rmq_gc.log": b"x", "mq-1/store.log": b"x"}]
        self.assertEqual(list(recording.without(["app-*/*", "*gc*"], hosts)), ["mq-1/store.log"])


class Gathering(unittest.TestCase):
    def unpacked(self, files):
        with tempfile.TemporaryDirectory() as folder:
            (bundle := Path(folder) / "bundle").write_bytes(recording.pack(files))
            return gathering.unpack(bundle, "mq-1")

    def test_the_folder_with_the_manifest_gets_the_hosts_name(self):
        files = {"mqdoctor-manifest.txt": b"manifest", "logs/store.log": b"line"}
        for folder in ("localhost/", "./bundle/mq-1/", ""):
            found = self.unpacked({folder + name: data for name, data in files.items()})
            self.assertEqual(found, {f"mq-1/{name}": data for name, data in files.items()})

    def test_a_bundle_without_a_manifest_is_refused(self):
        with self.assertRaisesRegex(LabError, "has no mqdoctor-manifest.txt"):
            self.unpacked({"mq-1/store.log": b"line"})
