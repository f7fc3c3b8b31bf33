"""Logback configuration with the files and layouts of a stock 4.x installation, or for the console."""

from pathlib import Path

from lab.machine.rotation import numbered
from lab.support import Version

# From this release the jars carry the stock configuration.
BUILT_IN = (5, 1)
FULL = "%p %t - %m%n"
# File, its layout after the stamp, and the loggers that write there.
FILES: dict[str, list[tuple[str, ...]]] = {
    "broker": [
        ("broker", FULL, "RocketmqBroker", "RocketmqCommon"),
        ("store", FULL, "RocketmqStore"),
        ("storeerror", FULL, "RocketmqStoreError"),
        ("remoting", FULL, "RocketmqRemoting"),
        ("transaction", FULL, "RocketmqTransaction"),
        ("filter", FULL, "RocketmqFilter"),
        ("lock", FULL, "RocketmqRebalanceLock"),
        ("commercial", FULL, "RocketmqCommercial"),
        ("stats", "%p - %m%n", "RocketmqStats"),
        ("watermark", "- %m%n", "RocketmqWaterMark"),
        ("protection", "- %m%n", "RocketmqProtection"),
    ],
    "namesrv": [("namesrv", FULL, "RocketmqNamesrv", "RocketmqCommon", "RocketmqRemoting")],
    "proxy": [("proxy", FULL, "RocketmqProxy"), ("proxy_watermark", FULL, "RocketmqProxyWatermark")],
}
SYNCHRONOUS = ("stats", "commercial")


def appender(name: str, file: str, layout: str, to_console: bool) -> str:
    kind, path = (
        ("Console", "") if to_console else ("File", f"<file>${{user.home}}/logs/rocketmqlogs/{file}.log</file>")
    )
    return (
        f'<appender name="{name}" class="ch.qos.logback.core.{kind}Appender">{path}'
        f"<encoder><pattern>%d{{yyy-MM-dd HH:mm:ss,GMT+8}} {layout}</pattern></encoder></appender>"
    )


def logback(server: str, to_console: bool) -> str:
    """Without rotation: a run never reaches the size limits."""
    lines = ["<configuration>", appender("default", f"{server}_default", FULL, to_console)]
    for file, layout, *loggers in FILES[server]:
        if file in SYNCHRONOUS:
            lines.append(appender(file, file, layout, to_console))
        else:
            lines.append(appender(f"{file}_file", file, layout, to_console))
            lines.append(
                f'<appender name="{file}" class="ch.qos.logback.classic.AsyncAppender">'
                f'<appender-ref ref="{file}_file"/></appender>'
            )
        lines += [
            f'<logger name="{logger}" level="INFO" additivity="false"><appender-ref ref="{file}"/></logger>'
            for logger in loggers
        ]
    # The stock file sends these to the console alone.
    lines += [f'<logger name="{logger}" level="OFF"/>' for logger in ("RocketmqConsole", "RocketmqNamesrvConsole")]
    return "\n".join([*lines, '<root level="INFO"><appender-ref ref="default"/></root>', "</configuration>\n"])


def archive_name(release: Version, log: Path, part: int) -> Path:
    """As the stock configurations of the servers and the Java client have it."""
    if log.name == "rocketmq_client.log":
        return numbered(log, part) if release < BUILT_IN else log.parent / f"other_days/{log.stem}-{part}.log.gz"
    if log.parent.name == "rocketmqlogs":
        return log.parent / f"otherdays/{log.stem}.{part}.log.gz"
    return numbered(log, part)
