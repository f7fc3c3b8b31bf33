"""The parts of a line that differ in more than digits on a busy cluster: names, ids, addresses, bodies and traces."""

import random
from collections.abc import Iterator
from functools import cached_property

DOMAINS = """order payment refund stock price user coupon invoice parcel search audit risk ledger cart review
quote""".split()
VERBS = "created changed paid synced expired shipped scored indexed closed retried approved notify".split()
WORDS = (
    "red oak lamp kettle north river glass wool paper chair tea brass linen maple cedar stone 上海 订单 商品".split()
)
PACKAGES = [
    "org.springframework.aop.framework.ReflectiveMethodInvocation",
    "org.springframework.web.servlet.DispatcherServlet",
    "org.springframework.transaction.interceptor.TransactionInterceptor",
    "org.apache.catalina.core.ApplicationFilterChain",
    "org.apache.tomcat.util.net.NioEndpoint$SocketProcessor",
    "java.util.concurrent.ThreadPoolExecutor",
]


class Chance(random.Random):
    @cached_property
    def traces(self) -> list[str]:
        return [self.trace() for _ in range(300)]

    def topics(self, count: int) -> list[str]:
        """Names get a version once the plain ones run out."""
        names = [f"{domain}{joint}{verb}" for joint in "_-" for domain in DOMAINS for verb in VERBS]
        versions = ["", *(f"_v{number + 2}" for number in range((count - 1) // len(names)))]
        return self.sample([name + version for version in versions for name in names], count)

    def uuid(self) -> str:
        digits = self.hexadecimal(30)
        return f"{digits[:8]}-{digits[8:12]}-4{digits[12:15]}-a{digits[15:18]}-{digits[18:]}"

    def hexadecimal(self, digits: int) -> str:
        return f"{self.getrandbits(4 * digits):0{digits}x}"

    def peer(self) -> str:
        return f"203.0.113.{self.randint(1, 254)}:{self.randint(1024, 65535)}"

    def body(self) -> str:
        words = " ".join(self.choices(WORDS, k=self.randint(1, 9)))
        return f'{{"id":"{self.hexadecimal(16)}","title":"{words}","cents":{self.randint(1, 99999)}}}'

    def trace(self) -> str:
        pick = self.choice
        own = [f"com.example.{pick(DOMAINS)}.{pick(DOMAINS).title()}Service" for _ in range(3)]
        classes = own + self.choices(PACKAGES, k=self.randint(4, 24))
        return "".join(
            f"\tat {name}.{pick(VERBS)}({name.rsplit('.')[-1]}.java:{self.randint(20, 1200)})\n" for name in classes
        )

    def times(self, mean_gap: float, until: float) -> Iterator[float]:
        at = 5.0
        while (at := at + self.expovariate(1 / mean_gap)) < until:
            yield at
