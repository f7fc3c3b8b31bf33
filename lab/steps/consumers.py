"""What goes wrong in a consumer group, or in a group of transactional producers. A step's `host` is the application."""

import time
from abc import abstractmethod
from dataclasses import dataclass, field

from lab.kafka.cluster import KafkaCluster
from lab.ledger import Ledger
from lab.machine.host import Host
from lab.rocketmq.cluster import RocketMQCluster
from lab.rocketmq.scenario import GROUP, TOPIC, Consumer
from lab.steps.step import Fault, Run
from lab.support import Json, LabError, Span

# Time for a consumer that resumes to read what is left for it.
CATCHING_UP = 8


@dataclass(frozen=True, kw_only=True)
class GroupFault(Fault):
    """One that lasts to the end of the run is never lifted, so that the logs show no recovery."""

    @abstractmethod
    def group_in(self, run: Run) -> str: ...

    @abstractmethod
    def begin(self, run: Run, host: Host) -> None: ...

    def lift(self, run: Run, host: Host) -> None:
        """Returns the group to health."""

    def stays(self, run: Run) -> bool:
        return self.until >= run.cluster.scenario.seconds

    def measure(self, ledger: Ledger, group: str) -> Json:
        return {"backlog": len(ledger.backlog(group))}

    def inject(self, run: Run, host: Host) -> list[Span]:
        start = time.time()
        self.begin(run, host)
        run.clock.sleep_until(self.until)
        return [(start, time.time())]

    def play(self, run: Run, host: Host) -> Json:
        said, group = super().play(run, host), self.group_in(run)
        counts = self.measure(Ledger.of(run.cluster.apps), group)
        if not self.stays(run):
            self.lift(run, host)
        return said | {"group": group} | counts


@dataclass(frozen=True, kw_only=True)
class RocketMQFault(GroupFault):
    systems = ("rocketmq",)
    group: str = GROUP

    def group_in(self, run: Run) -> str:
        return self.group


@dataclass(frozen=True, kw_only=True)
class SlowListener(RocketMQFault):
    cause: str = "slow-consumer"
    millis: int

    def how(self) -> str:
        return f"Its listener took {self.millis} ms for a message on average."

    def begin(self, run: Run, host: Host) -> None:
        host.ask(f"delay {self.group} {self.millis}")

    def lift(self, run: Run, host: Host) -> None:
        host.ask(f"delay {self.group} 0")


@dataclass(frozen=True, kw_only=True)
class StopConsumer(RocketMQFault):
    cause: str = "stopped-consumer"

    def how(self) -> str:
        return "Its consumer was shut down, while the process and the producer went on."

    def begin(self, run: Run, host: Host) -> None:
        host.ask(f"leave {self.group}")

    def lift(self, run: Run, host: Host) -> None:
        host.ask(f"join {self.group}")


@dataclass(frozen=True, kw_only=True)
class ListenerFault(RocketMQFault):
    def lift(self, run: Run, host: Host) -> None:
        host.ask(f"accept {self.group}")

    def measure(self, ledger: Ledger, group: str) -> Json:
        if not (refused := ledger.outcomes("refused", group)):
            raise LabError(f"the listener on {self.host} refused no message; make the step longer")
        return super().measure(ledger, group) | {"refused": len(refused), "refusals": refused.total()}


@dataclass(frozen=True, kw_only=True)
class FailMessages(ListenerFault):
    cause: str = "failing-consumer"
    one_in: int

    def how(self) -> str:
        return f"Its listener failed for one message in {self.one_in}, and again at every retry."

    def begin(self, run: Run, host: Host) -> None:
        host.ask(f"refuse-one-in {self.group} {self.one_in}")


@dataclass(frozen=True, kw_only=True)
class BlockQueue(ListenerFault):
    """Needs an orderly consumer. Any other would send the message back and go on."""

    cause: str = "stuck-consumer"

    def how(self) -> str:
        return "Its orderly listener never accepted one message, which held up that queue."

    def begin(self, run: Run, host: Host) -> None:
        host.ask(f"refuse-next {self.group}")


@dataclass(frozen=True, kw_only=True)
class AddConsumer(RocketMQFault):
    mistake: str
    topic: str = TOPIC
    settings: Json = field(default_factory=dict)

    def how(self) -> str:
        return f"It joined the group with a subscription to {self.topic}. {self.mistake}"

    def begin(self, run: Run, host: Host) -> None:
        assert isinstance(run.cluster, RocketMQCluster)
        run.cluster.set_up(Consumer(host=host.name, group=self.group, topic=self.topic, settings=self.settings))
        host.ask(f"join {self.group}")

    def lift(self, run: Run, host: Host) -> None:
        host.ask(f"leave {self.group}")


@dataclass(frozen=True, kw_only=True)
class AbandonTransactions(RocketMQFault):
    cause: str = "unresolved-transactions"
    group: str = "payment-service"
    topic: str
    rate: int = 2
    one_in: int

    def how(self) -> str:
        return (
            f"It sent transactional messages to {self.topic}, and answered UNKNOW for one in {self.one_in}, "
            "at first and at every check."
        )

    def begin(self, run: Run, host: Host) -> None:
        host.ask(f"transact {self.group} {self.topic} {self.rate} {self.one_in}")

    def lift(self, run: Run, host: Host) -> None:
        host.ask("calm")

    def measure(self, ledger: Ledger, group: str) -> Json:
        answers = ledger.outcomes("unresolved", group)
        # A message's first answer is the local transaction's own.
        if not (checks := answers.total() - len(answers)):
            raise LabError("no broker checked a transaction; lower transactionCheckInterval")
        return {"unresolved": len(answers), "checks": checks}


@dataclass(frozen=True, kw_only=True)
class KafkaFault(GroupFault):
    systems = ("kafka",)

    def group_in(self, run: Run) -> str:
        assert isinstance(run.cluster, KafkaCluster)
        return run.cluster.group_id


@dataclass(frozen=True, kw_only=True)
class ChurnConsumer(KafkaFault):
    cause: str = "rebalance-storm"
    every: float

    def how(self) -> str:
        return f"It closed its consumer and created a new one, which lived for {self.every:g} s, over and over."

    def begin(self, run: Run, host: Host) -> None:
        host.ask("renew")

    def inject(self, run: Run, host: Host) -> list[Span]:
        lives = []
        while run.clock.now + self.every <= self.until:
            start = time.time()
            self.begin(run, host)
            run.clock.sleep(self.every)
            lives.append((start, time.time()))
        return lives


@dataclass(frozen=True, kw_only=True)
class CrashLoop(ChurnConsumer):
    def how(self) -> str:
        return f"The application got SIGKILL {self.every:g} s after each start, and was started again at once."

    def begin(self, run: Run, host: Host) -> None:
        host.kill()
        run.cluster.start_app(host)


@dataclass(frozen=True, kw_only=True)
class PauseConsumer(KafkaFault):
    """Needs a topic whose retention is shorter than the pause."""

    cause: str = "skipped-messages"

    def how(self) -> str:
        return "Its consumer paused its partitions for longer than the topic's retention, and then resumed."

    def begin(self, run: Run, host: Host) -> None:
        host.ask("pause")

    def lift(self, run: Run, host: Host) -> None:
        host.ask("resume")

    def play(self, run: Run, host: Host) -> Json:
        said = super().play(run, host)
        run.clock.sleep(CATCHING_UP / 2)
        waiting = Ledger.of(run.cluster.apps).backlog(said["group"])
        # Of those, the ones that were merely on their way have arrived by the second look.
        run.clock.sleep(CATCHING_UP / 2)
        if not (skipped := waiting & Ledger.of(run.cluster.apps).backlog(said["group"])):
            raise LabError(f"{host.name} skipped nothing; pause it for longer, or lower retention.ms")
        return said | {"skipped": len(skipped)}
