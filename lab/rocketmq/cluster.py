"""Starts a name server, brokers, perhaps a proxy, and the shop application, with the flags of the stock scripts."""

import json
import re
import shutil
import time
from collections import Counter
from pathlib import Path

from lab import artifacts
from lab.artifacts import Kit
from lab.cluster import Cluster
from lab.machine.host import Host
from lab.rocketmq import access
from lab.rocketmq.logging import BUILT_IN, archive_name, logback
from lab.rocketmq.scenario import TOPIC, Consumer, RocketMQScenario
from lab.scenario import Scenario
from lab.support import Json, LabError, sh, wait_for, write_properties

PORT, NAME_SERVER_PORT, CONTROLLER_PORT, DLEDGER_PORT = 10911, 9876, 9877, 40911
GRPC_PORT = 8081
# Not 5.0.8, whose jar cannot write its own log.
GRPC_CLIENT = "5.2.0"
QUEUES = 4
# A slave tries to reach its master this often.
SLAVE_RETRY = 5
OPENED_PACKAGES = ("java.nio", "sun.nio.ch", "jdk.internal.misc", "jdk.internal.ref", "java.lang")
ROLE_CHANGE = re.compile(r"Finish handling broker role change succ=true term=(\d+) role=(\w+)")


class RocketMQCluster(Cluster):
    system = "rocketmq"
    started = re.compile("boot success|rocketmq-proxy startup successfully")
    scenario: RocketMQScenario

    @staticmethod
    def fetch(scenario: Scenario, work: Path) -> dict[str, Kit]:
        version = scenario.version
        parts = [f"org.apache.rocketmq:rocketmq-{part}:{version}" for part in ("broker", "namesrv", "client", "tools")]
        libs = artifacts.maven(work / f"rocketmq-{version}", parts)
        kit = Kit(libs, artifacts.compile_driver(work, libs, "shop", "rocketmq"))
        kits = dict.fromkeys(("coordinator", "broker", "app", "ops"), kit)
        if scenario.client == "grpc":
            proxy, client = f"rocketmq-proxy:{version}", f"rocketmq-client-java:{GRPC_CLIENT}"
            proxy_libs, client_libs = (
                artifacts.maven(work / part.replace(":", "-"), [f"org.apache.rocketmq:{part}"])
                for part in (proxy, client)
            )
            kits["proxy"] = Kit(proxy_libs, kit.driver)
            kits["app"] = Kit(client_libs, artifacts.compile_driver(work, client_libs, "shop", "grpc"))
        return kits

    def add_servers(self) -> None:
        self.name_server = self.add_host("namesrv-1", "coordinator")
        self.groups: dict[Host, str] = {}
        self.roles: dict[Host, str] = {}
        for number, entry in enumerate(self.scenario.brokers, 1):
            host = self.add_host(f"mq-{number}", "broker")
            self.groups[host], self.roles[host] = entry.split()
        self.successors = {self.find(name): self.add_successor(self.find(name)) for name in self.scenario.replaced}
        self.proxy = self.add_host("proxy-1", "proxy") if self.scenario.client == "grpc" else None

    def add_successor(self, old: Host) -> Host:
        new = self.add_host(f"mq-{len(self.groups) + 1}", "broker")
        self.groups[new], self.roles[new], new.in_service = self.groups[old], self.roles[old], False
        return new

    def replace(self, old: Host) -> Host:
        """Moves the store along: a slave cannot follow a master that has less than itself."""
        new = self.successors[old]
        if old.is_running:
            old.stop()
        sh("cp", "--archive", "--sparse=always", old.data / "store", new.data)
        old.in_service, new.in_service = False, True
        self.start(new)
        return new

    def describe(self, host: Host) -> Json:
        if host.role != "broker":
            return {"address": host.address}
        role = self.roles[host].split("_")[-1].lower()
        return {"broker_name": self.groups[host], "address": f"{host.address}:{PORT}", "role": role}

    def console_file(self, host: Host) -> tuple[str, bytes]:
        return "nohup.out", host.output.read_bytes()

    def archive_name(self, log: Path, part: int) -> Path:
        return archive_name(self.scenario.release, log, part)

    @staticmethod
    def login_settings(user: str, password: str) -> Json:
        return access.client_settings(user, password)

    def broker_settings(self, host: Host) -> Json:
        group, role, store = self.groups[host], self.roles[host], f"{host.home}/data/store"
        settings: Json = {
            "brokerName": group,
            "brokerIP1": host.address,
            "brokerIP2": host.address,
            "namesrvAddr": f"{self.name_server.address}:{NAME_SERVER_PORT}",
            "autoCreateTopicEnable": False,
            "storePathRootDir": store,
            "storePathCommitLog": f"{store}/commitlog",
            # It would cost a 5.x broker more CPU than the whole load. But gRPC consumers need it.
            "timerWheelEnable": self.proxy is not None,
        }
        if role == "DLEDGER":
            peers = [peer for peer in self.brokers if self.groups[peer] == group]
            settings |= {
                "enableDLegerCommitLog": True,
                "dLegerGroup": group,
                "dLegerPeers": ";".join(f"n{n}-{peer.address}:{DLEDGER_PORT}" for n, peer in enumerate(peers)),
                "dLegerSelfId": f"n{peers.index(host)}",
                "sendMessageThreadPoolNums": 16,
            }
        elif role == "CONTROLLED":
            settings |= {
                "enableControllerMode": True,
                "controllerAddr": f"{self.name_server.address}:{CONTROLLER_PORT}",
                "brokerId": -1,
                "brokerRole": "SLAVE",
                "allAckInSyncStateSet": True,
            }
        else:
            settings |= {"brokerRole": role, "brokerId": int(role == "SLAVE")}
        return settings | access.broker_settings(self.scenario) | self.scenario.broker

    def controller_settings(self) -> Json:
        return {
            "enableControllerInNamesrv": True,
            "controllerDLegerGroup": "group1",
            "controllerDLegerPeers": f"n0-{self.name_server.address}:{CONTROLLER_PORT}",
            "controllerDLegerSelfId": "n0",
            "controllerStorePath": f"{self.name_server.home}/data/controller",
        }

    @property
    def controlled(self) -> list[Host]:
        """One group in controller mode. The first to register becomes its master."""
        return [host for host in self.brokers if self.roles[host] == "CONTROLLED"]

    @property
    def logs_to_console(self) -> bool:
        """As in containers. The stock configuration prints one line, at the start."""
        return self.scenario.stdout_only and not self.scenario.stock_logging

    def write_logging(self, host: Host, program: str) -> None:
        name = f"logback_{program}.xml"
        is_stock = self.scenario.stock_logging and self.scenario.release < BUILT_IN
        (host.conf / name).write_text(self.stock_file(name) if is_stock else logback(program, self.logs_to_console))

    def common_flags(self, program: str) -> list[str]:
        opened = [f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in OPENED_PACKAGES]
        is_built_in = program == "client" or not self.logs_to_console
        logging_file = f"rmq.{program}.logback.xml" if is_built_in else f"conf/logback_{program}.xml"
        return [
            "-XX:-OmitStackTraceInFastThrow",
            f"-Drocketmq.namesrv.addr={self.name_server.address}:{NAME_SERVER_PORT}",
            f"-Drmq.logback.configurationFile={logging_file}",
            *(opened if self.scenario.jdk > 8 else []),
        ]

    def server_arguments(self, host: Host) -> list[str]:
        scenario, release = self.scenario, self.scenario.release
        stem = "mq_gc_%p" if release < (4, 5, 2) else f"rmq_{'broker' if release < (4, 9, 3) else 'srv'}_gc_%p_%t"
        flags = [f"-Drocketmq.home.dir={host.home}", *self.gc_log_flags(f"{host.home}/logs/{stem}.log", "30M")]
        if scenario.jdk == 8:
            flags += ["-XX:+PrintGCApplicationStoppedTime", "-XX:+PrintAdaptiveSizePolicy", "-XX:-UseBiasedLocking"]
        if host is self.name_server:
            flags += [*self.common_flags("namesrv"), "-Xmx192m", "org.apache.rocketmq.namesrv.NamesrvStartup"]
            return [*flags, "-c", f"{host.home}/conf/namesrv.conf"] if self.controlled else flags
        if host is self.proxy:
            flags += [*self.common_flags("proxy"), "-Xmx384m", "org.apache.rocketmq.proxy.ProxyStartup"]
            return [*flags, "-pc", f"{host.home}/conf/rmq-proxy.json"]
        flags += [f"-Xms{scenario.heap_mb}m", f"-Xmx{scenario.heap_mb}m", f"-Xmn{scenario.young_mb}m"]
        flags += ["-XX:+AlwaysPreTouch", "-XX:G1ReservePercent=25", "-XX:InitiatingHeapOccupancyPercent=30"]
        flags += ["-XX:SoftRefLRUPolicyMSPerMB=0", "-XX:MaxDirectMemorySize=2g", *self.common_flags("broker")]
        return [*flags, "org.apache.rocketmq.broker.BrokerStartup", "-c", f"{host.home}/conf/broker.conf"]

    def boot(self) -> None:
        self.write_logging(self.name_server, "namesrv")
        for host in self.with_role("broker"):
            self.write_logging(host, "broker")
            write_properties(host.conf / "broker.conf", self.broker_settings(host))
        write_properties(self.name_server.conf / "namesrv.conf", self.controller_settings())
        self.write_accounts()
        self.start_servers()
        self.launch_client(self.ops, [*self.common_flags("client"), "com.example.shop.Admin"])
        if TOPIC not in self.scenario.topics:
            self.create_topic(TOPIC, QUEUES)
        for topic, names in self.scenario.topics.items():
            self.place_topic(topic, QUEUES, [self.find(name) for name in names])
        if self.scenario.backlog_mb:
            self.store_backlog()
        if self.proxy:
            self.write_logging(self.proxy, "proxy")
            (self.proxy.conf / "rmq-proxy.json").write_text(json.dumps({"rocketMQClusterName": "DefaultCluster"}))
            self.start(self.proxy)
        for consumer in self.scenario.members:
            self.set_up(consumer)
        for app in self.apps:
            self.start_app(app)

    def create_topic(self, topic: str, partitions: int) -> None:
        # Slaves and followers copy the topics from their master.
        masters = [host for host in self.brokers if self.roles[host].endswith("MASTER")]
        self.place_topic(topic, partitions, masters + self.leaders() + self.controlled[:1])

    def place_topic(self, topic: str, queues: int, brokers: list[Host]) -> None:
        for broker in brokers:
            self.ops.ask(f"topic {broker.address}:{PORT} {topic} {queues}")
        # Some releases tell the name server seconds after they have answered, and the first sends would fail.
        expected = len({self.groups[broker] for broker in brokers})
        wait_for(f"the routes of {topic}", lambda: self.ops.ask(f"routes {topic}") >= expected, every=2)

    def configure(self, broker: Host, key: str, value: object) -> None:
        self.ops.ask(f"config {broker.address}:{PORT} {key} {value}")

    def elect(self, group: str, broker_id: int) -> None:
        self.ops.ask(f"elect {self.name_server.address}:{CONTROLLER_PORT} {group} {broker_id}")

    def set_up(self, consumer: Consumer) -> None:
        """Writes the file that the application reads when it joins the group."""
        file = self.find(consumer.host).conf / f"consumer-{consumer.group}.properties"
        subscription = {key: getattr(consumer, key) for key in ("topic", "tag", "orderly", "broadcasting")}
        write_properties(file, subscription | consumer.settings)

    def join(self, app: Host, group: str, topic: str) -> None:
        self.set_up(Consumer(host=app.name, group=group, topic=topic))
        app.ask(f"join {group}")

    @property
    def topic(self) -> str:
        return TOPIC

    def redeploy(self, app: Host) -> None:
        super().redeploy(app)
        if app is self.apps[0]:
            self.start_load()

    def start_app(self, app: Host) -> None:
        producer = ["order-service", "1"] if app is self.apps[0] else ["batch", str(self.scenario.connections)]
        if app is self.tenant:
            producer = ["storefront", "1"]
        groups = [member.group for member in self.scenario.members if member.host == app.name]
        flags = [] if self.proxy else self.common_flags("client")
        flags.append(f"-Dlogging.console={str(self.scenario.stdout_only).lower()}")
        self.launch_client(app, [*flags, "com.example.shop.ShopApplication", *producer, *groups])

    def write_accounts(self) -> None:
        login = self.scenario.login
        settings = {"tags": ",".join(self.scenario.tags)} | (self.login_settings(*login) if login else {})
        if self.proxy:
            settings["endpoints"] = f"{self.proxy.address}:{GRPC_PORT}"
        for host in self.with_role("app", "ops"):
            write_properties(host.conf / "client.properties", settings)
        if login:
            accounts = access.plain_acl(self.scenario.users, [host.address for host in self.with_role("broker")])
            for host in self.with_role("broker"):
                (host.conf / "plain_acl.yml").write_text(accounts)

    def start_servers(self) -> None:
        self.start(self.name_server)
        self.start(*self.controlled[:1])
        self.start(*(host for host in self.brokers if not host.is_running))
        if self.controlled:
            time.sleep(2 * SLAVE_RETRY)
        slaves = [host for host in self.brokers if self.roles[host] == "SLAVE"]
        if slaves:
            wait_for("slaves", lambda: all("update master" in self.log(slave, "store") for slave in slaves))
            time.sleep(SLAVE_RETRY + 1)
        if "DLEDGER" in self.roles.values():
            wait_for("a DLedger leader", self.leaders)

    def store_backlog(self) -> None:
        """Leaves old messages on disk and out of memory, and logs that begin after they were written."""
        for topic, megabytes in self.scenario.backlog_mb.items():
            self.ops.ask(f"fill {topic} {megabytes}")
        for host in [*self.brokers, self.name_server]:
            host.stop()
            shutil.rmtree(host.logs)
            host.logs.mkdir()
            host.output.write_text("")
        for host in self.brokers:
            host.disk.drop_cache()
        self.start_servers()

    def log(self, host: Host, name: str) -> str:
        if self.logs_to_console:
            return host.printed()
        return "".join(file.read_text(errors="replace") for file in host.logs.rglob(f"{name}.log"))

    def leaders(self) -> list[Host]:
        """The DLedger members that last said they lead, by term."""
        latest = {
            host: changes[-1] for host in self.brokers if (changes := ROLE_CHANGE.findall(self.log(host, "broker")))
        }
        return sorted((host for host, (_, role) in latest.items() if role == "LEADER"), key=lambda h: int(latest[h][0]))

    def leader(self) -> Host:
        if not (leaders := self.leaders()):
            raise LabError("@leader and @other need a DLedger group")
        return leaders[-1]

    def start_load(self) -> None:
        self.apps[0].ask(f"stream {TOPIC} {self.scenario.rate} {self.scenario.size}")

    def stop_load(self) -> Json:
        counts: Counter[str] = Counter()
        for _, of_process in self.finish_apps():
            counts.update(of_process)
        names = {f"{host.address}:{PORT}": host.name for host in self.with_role("broker")}

        def group(prefix: str) -> dict[str, int]:
            found = {key.removeprefix(prefix): count for key, count in counts.items() if key.startswith(prefix)}
            return {names.get(key, key): count for key, count in sorted(found.items())}

        statuses, attempts = group("status "), group("attempt to ")
        if counts["sent"] != counts["ok"] + counts["failed"] + sum(statuses.values()):
            raise LabError(f"the driver's counts do not add up: {counts}")
        by_attempt = {"failed_attempts_by_kind": group("attempt of "), "failed_attempts_by_host": attempts}
        return {
            **{key: counts[key] for key in ("sent", "ok", "failed", "consumed")},
            "non_ok_status": statuses,
            # The gRPC client tells its caller of no attempt but the last.
            **({} if self.proxy else by_attempt),
            "disturbed": max(counts["failed"], sum(attempts.values())) + sum(statuses.values()),
        }
