"""The inputs of the main table, and how any input is built once and kept."""

import json
import shutil
import subprocess
from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import lru_cache, partial
from pathlib import Path

import exports
import fleet
import kafka
import rocketmq
from records import Logs, Truth

# Writes logs into a folder, and returns their right diagnosis if they have one.
Build = Callable[[Path], Truth | None]


@dataclass
class Input:
    folder: str
    build: Build

    def logs(self, work: Path) -> Path:
        """Builds the input once. A build that was interrupted is not mistaken for a whole one."""
        if not (work / self.folder).exists():
            draft = work / f"{self.folder}.draft"
            shutil.rmtree(draft, ignore_errors=True)
            truth = self.build(draft / "logs")
            if truth:
                (draft / "truth.json").write_text(json.dumps(asdict(truth)) + "\n")
            draft.rename(work / self.folder)
        return work / self.folder / "logs"

    def truth(self, work: Path) -> Truth | None:
        path = self.logs(work).with_name("truth.json")
        return Truth(**json.loads(path.read_text())) if path.exists() else None


@dataclass
class Workload:
    name: str
    input: Input
    # The most CPU it may take, in multiples of ripgrep's.
    limit: int
    # For an export: the pod and the message of each record in SQL, with {} for the folder.
    select: str = ""


@lru_cache(maxsize=1)
def generated(generate: Callable[[], Logs]) -> Logs:
    """Holds the last records, for the inputs that are other forms of them."""
    return generate()


def written(generate: Callable[[], Logs], form: Callable[[Logs, Path], None] = exports.files) -> Build:
    def build(out: Path) -> Truth:
        logs = generated(generate)
        form(logs, out)
        return logs.truth

    return build


def packed(source: Input, work: Path) -> Input:
    def build(out: Path) -> Truth | None:
        out.mkdir(parents=True)
        subprocess.run(["tar", "-czf", out / "logs.tar.gz", "-C", source.logs(work), "."], check=True)
        return source.truth(work)

    return Input(f"{source.folder}-packed", build)


ROCKETMQ_HOURS = 12
ROCKETMQ = partial(rocketmq.generate, brokers=3, clients=4, hours=ROCKETMQ_HOURS, failures=10_000, app_lines=10_000)
APPLICATIONS = partial(rocketmq.generate, clients=4, hours=1, failures=200, app_lines=200_000)
PODS = partial(rocketmq.generate, brokers=10, clients=240, hours=1, failures=5000, app_lines=1500)

DOCKER = "select parse_path(filename)[-2], log from read_ndjson('{}/*/*-json.log', filename = true)"
LOGSTASH = "select kubernetes.pod.name, message from read_ndjson('{}/export.jsonl')"
FLUENT_BIT = "select kubernetes.pod_name, log from read_ndjson('{}/export.jsonl')"
KIBANA = "select \"kubernetes.pod.name\", message from read_csv('{}/export.csv')"

ROCKETMQ_FILES = Input("rocketmq", written(ROCKETMQ))
KAFKA_FILES = Input("kafka", written(kafka.generate))
LONG_FLEET = Input("fleet-30-days", partial(fleet.fleet, brokers=50, days=30))

# The forms of the same records are neighbours, so that the records are generated once.
WORKLOADS = [
    Workload("application logs", Input("applications", written(APPLICATIONS)), 2),
    Workload("Kafka files", KAFKA_FILES, 4),
    Workload("Docker JSON", Input("docker", written(kafka.generate, exports.docker)), 8, DOCKER),
    Workload("logstash JSON", Input("logstash", written(kafka.generate, exports.logstash)), 8, LOGSTASH),
    Workload("RocketMQ files", ROCKETMQ_FILES, 3),
    Workload("Kibana CSV", Input("kibana", written(ROCKETMQ, exports.kibana)), 8, KIBANA),
    Workload(
        "Kibana CSV, newest first",
        Input("kibana-newest-first", written(ROCKETMQ, exports.kibana_newest_first)),
        8,
        KIBANA,
    ),
    Workload("Fluent Bit JSON", Input("fluent-bit", written(ROCKETMQ, exports.fluent_bit)), 8, FLUENT_BIT),
    Workload("Fluent Bit JSON, 250 pods", Input("fluent-bit-pods", written(PODS, exports.fluent_bit)), 8, FLUENT_BIT),
    Workload(
        "Fluent Bit JSON, 250 pods with labels",
        Input("fluent-bit-labels", written(PODS, exports.fluent_bit_with_labels)),
        8,
        FLUENT_BIT,
    ),
]
