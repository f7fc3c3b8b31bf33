"""A broker whose files were all withheld is known only by what others call it."""

import re
from dataclasses import replace
from fnmatch import fnmatch

from lab.scoring.answers import Answer
from lab.support import Json


def with_host_names(truth: Json, answer: Answer) -> Answer:
    """Puts the truth's name for such a broker in place of its broker name, id or address."""
    absent = {name: host for name, host in truth.get("hosts", {}).items() if is_withheld(truth, name)}

    def host_name(said: str) -> str:
        if not absent or said in truth["hosts"]:
            return said
        by_address = [name for name, host in absent.items() if mentions(said, host["address"].split(":")[0])]
        by_label = [name for name, host in absent.items() if is_label_of(said, host)]
        # A master and its slave share a name, and it is the master that clients mean.
        by_label.sort(key=lambda name: absent[name].get("role") == "slave")
        return next(iter(by_address + by_label), said)

    # Of two rows for one host, the worse comes first and stays.
    hosts = {host_name(name): claim for name, claim in reversed(answer.hosts.items())}
    problems = tuple(replace(problem, subject=host_name(problem.subject)) for problem in answer.problems)
    return Answer(hosts, answer.groups, problems)


def is_withheld(truth: Json, host: str) -> bool:
    return any(fnmatch(f"{host}/", pattern) for pattern in truth.get("withheld", []))


def is_label_of(said: str, host: Json) -> bool:
    if "broker_id" in host:
        return said in (f"broker {host['broker_id']}", f"broker-{host['broker_id']}")
    return said == host.get("broker_name")


def mentions(said: str, address: str) -> bool:
    return bool(re.search(rf"\b{re.escape(address)}\b", said))
