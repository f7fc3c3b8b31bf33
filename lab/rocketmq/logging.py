"""Logback configuration with the files and layouts of a stock 4.x installation. 5.x jars carry their own."""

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
}
SYNCHRONOUS = ("stats", "commercial")


def file_appender(name: str, file: str, layout: str) -> str:
    return (
        f'<appender name="{name}" class="ch.qos.logback.core.FileAppender">'
        f"<file>${{user.home}}/logs/rocketmqlogs/{file}.log</file>"
        f"<encoder><pattern>%d{{yyy-MM-dd HH:mm:ss,GMT+8}} {layout}</pattern></encoder></appender>"
    )


def logback(server: str) -> str:
    """Without rotation: a run never reaches the size limits."""
    lines = ["<configuration>", file_appender("default", f"{server}_default", FULL)]
    for file, layout, *loggers in FILES[server]:
        if file in SYNCHRONOUS:
            lines.append(file_appender(file, file, layout))
        else:
            lines.append(file_appender(f"{file}_file", file, layout))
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
