freeze = freeze
    .claim = { $who } froze
    .meaning =
        The whole process was paused, but not by GC: a paused or migrated VM, swapping, a CPU quota, SIGSTOP, or a JVM
        waiting for one thread or for its own log file.
    .detected-by =
        Gaps in the once-a-second watermarks or a Kafka timeout that fired late, a GC log that covers them and shows no
        work, and no slow flush across them. Or the GC log itself: wall time far above CPU time, or a long wait for a
        safepoint. A second silent thread or client timeouts make it sure.
    .remedy =
        Look at the host, not the heap: steal time, swap, CPU throttling and the hypervisor's events. The broker's logs
        cannot say which it was; `sar`, `vmstat` and cpu.stat can, and mqdoctor reads them.

freeze-starved =
    A GC pause lasted { $length } but used { $cpu } of CPU: the JVM was waiting, not doing GC ({ TIMES($times) }).
freeze-safepoint =
    The JVM waited up to { $length } for a thread to reach a safepoint, which is not GC ({ TIMES($times) }).
freeze-or-disk =
    A thread that waits for a slow disk does the same. On a RocketMQ broker, store.log would tell the two apart.
freeze-other-stop = The JVM was stopped for up to { $length } with no GC running ({ TIMES($times) }).
freeze-no-pulse = Its once-a-second log stopped { TIMES($times) } (max { $longest }), with no GC.
freeze-late-timers = Its timers show that it paused { TIMES($times) } (max { $longest }), with no GC.
freeze-flush-thread = The flush thread stopped logging too, although no flush was slow.
freeze-expelled =
    The cluster lost contact with it for { $length }, with no restart, GC pause or error about its peers.
freeze-log-safepoints =
    Log which operation held the JVM: -Xlog:safepoint from JDK 9, and before that -XX:+PrintSafepointStatistics.
    .cost = none
freeze-check-the-host =
    Check the host at those times: steal, swap (`sar -u -W`), snapshots, migration, throttling (`cpu.stat`). Do not tune
    the heap.
    .cost = none
freeze-own-cores =
    Give it cores and memory of its own, with no swap or CPU quota, and keep the GC log off the data disk.
    .cost = fewer workloads on each host
no-freeze-only-name-server = the watermark log paused only to wait for the name server, if at all
no-freeze-steady-pulse = the watermark log did not pause at these times
no-freeze-kept-logging = it kept logging, and its timers fired on time

