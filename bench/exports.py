"""Writes a generator's records into a folder: as the files they are, or as a log store would hand them over."""

import json
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from random import Random

from records import START_EPOCH, UTC_OFFSET, Logs, iso_stamp

json_string = json.JSONEncoder(ensure_ascii=False).encode


def write(path: Path, lines: Iterable[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(lines)


def utc(at: float) -> str:
    return iso_stamp(at - UTC_OFFSET)


def merged(logs: Logs, newest_first: bool = False) -> Iterator[tuple[float, str, str, str]]:
    """The time, pod, path and message of every record."""
    records = [(at, name, text) for name, log in logs.files.items() for at, text in log]
    records.sort(key=lambda record: record[0])
    for at, name, text in reversed(records) if newest_first else records:
        yield at, name.partition("/")[0], name, text[:-1]


def files(logs: Logs, out: Path) -> None:
    for name, records in logs.files.items():
        write(out / name, (text for _, text in records))


def docker(logs: Logs, out: Path) -> None:
    """The json-file driver: a file for each log, and a record for each line."""
    for name, records in logs.files.items():
        lines = ((at, line) for at, text in records for line in text.splitlines(keepends=True))
        wrapped = (f'{{"log":{json_string(line)},"stream":"stdout","time":"{utc(at)}417203Z"}}\n' for at, line in lines)
        write(out / name.replace(".log", "-json.log"), wrapped)


def fluent_bit(logs: Logs, out: Path) -> None:
    lines = (
        f'{{"date":{START_EPOCH + at:.3f},"time":"{utc(at)}Z","log":{json_string(message)},'
        f'"kubernetes":{{"pod_name":"{pod}","namespace_name":"shop","container_name":"main"}}}}\n'
        for at, pod, _, message in merged(logs)
    )
    write(out / "export.jsonl", lines)


@cache
def description(pod: str) -> str:
    """What Fluent Bit's Kubernetes filter adds to each line of a pod. Pods differ in which labels they have."""
    chance = Random(pod)
    keys = ["app", "app.kubernetes.io/name", "helm.sh/chart", "pod-template-hash", "team", "tier", "version"]
    fields = {
        "pod_name": pod,
        "namespace_name": "shop",
        "pod_id": chance.randbytes(18).hex(),
        "labels": {key: chance.randbytes(4).hex() for key in keys if chance.random() < 0.7},
        "annotations": {"prometheus.io/scrape": "true"},
        "host": f"node-{chance.randrange(30)}",
        "container_name": "main",
        "docker_id": chance.randbytes(32).hex(),
        "container_image": f"registry.example/shop/app:1.{chance.randrange(9)}",
    }
    return json.dumps(fields, separators=(",", ":"))


def fluent_bit_with_labels(logs: Logs, out: Path) -> None:
    lines = (
        f'{{"date":{START_EPOCH + at:.3f},"time":"{utc(at)}Z","stream":"stdout","_p":"F",'
        f'"log":{json_string(message)},"kubernetes":{description(pod)}}}\n'
        for at, pod, _, message in merged(logs)
    )
    write(out / "export.jsonl", lines)


def logstash(logs: Logs, out: Path) -> None:
    """JSON lines with the nested fields of the Elastic Common Schema."""
    lines = (
        f'{{"@timestamp":"{utc(at)}Z","@version":"1","message":{json_string(message)},'
        f'"log":{{"file":{{"path":"/var/log/{name.partition("/")[2]}"}}}},"ecs":{{"version":"8.0.0"}},'
        f'"kubernetes":{{"namespace":"shop","pod":{{"name":"{pod}"}}}}}}\n'
        for at, pod, name, message in merged(logs)
    )
    write(out / "export.jsonl", lines)


def csv_field(text: str) -> str:
    return '"' + text.replace('"', '""') + '"' if "," in text or '"' in text or "\n" in text else text


def kibana(logs: Logs, out: Path, newest_first: bool = False) -> None:
    def rows() -> Iterator[str]:
        yield "@timestamp,kubernetes.pod.name,log.file.path,message\r\n"
        for at, pod, name, message in merged(logs, newest_first):
            yield f"{utc(at)}Z,{pod},{name},{csv_field(message)}\r\n"

    write(out / "export.csv", rows())


def kibana_newest_first(logs: Logs, out: Path) -> None:
    kibana(logs, out, newest_first=True)
