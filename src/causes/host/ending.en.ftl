ended-at = At { $time }, { $how }.
ended-at-some-time = { $is_dated ->
    [yes] The host's log says that { $how }, but not at that time. It may be another JVM, or dmesg's clock has drifted.
   *[no] The host's log says that { $how }, but gives no date, so it may be about another time.
}
ended-by-probe = Kubernetes stopped container { $container } because it failed its liveness or startup probe
ended-by-eviction = Kubernetes evicted the pod
ended-by-stop-timeout = systemd killed { $unit } because it did not stop in time
ended-at-its-limit = the kernel killed a JVM at the memory limit of { KNOWN($unit) ->
   *[yes] { $unit }
    [no] its container or cgroup
}{ KNOWN($limit) ->
   *[yes] { " " }({ $limit })
    [no] { "" }
}
ended-host-full = the host ran out of memory and the kernel killed a JVM{ KNOWN($resident) ->
   *[yes] { " " }that held { $resident }
    [no] { "" }
}
ended-out-of-memory = the kernel killed { $owner } for lack of memory
ended-without-native-memory = the JVM exited because the system refused it memory
ended-without-heap = the JVM ran out of memory, and exited because -XX:+CrashOnOutOfMemoryError is set
ended-by-jvm-crash = the JVM crashed ({ $signal })
ended-by-reboot = the host booted
ended-by-signal = { $owner } was killed by { $signal } from an unknown sender

host-ease-the-probe =
    Find why the probe failed. If the broker was only busy or recovering, raise its failureThreshold and add a
    startupProbe.
    .cost = a broker that really hangs is restarted later; the change restarts the pods
host-reserve-resources = Set the pod's requests to what it really uses, and free the resource that the event names.
    .cost = fewer pods on each node; the change restarts the pods
host-allow-a-longer-stop = Raise TimeoutStopSec in its unit to some minutes.
    .cost = slower stops
host-raise-the-memory-limit =
    Raise its memory limit, or lower -Xms and -Xmx: the heap, direct buffers and thread stacks must all fit under it.
    .cost = needs a restart; a smaller heap collects more often
host-free-memory = Move other work off the host, or lower -Xms, -Xmx and -XX:MaxDirectMemorySize until all of it fits.
    .cost =
        needs a restart; a smaller heap collects more often; RocketMQ's transient pool needs over 5 GiB of direct memory
host-free-native-memory =
    Free memory on the host, or lower -Xms and -Xmx. If the allocation that failed was small, raise vm.max_map_count.
    .cost = a change of -Xmx needs a restart
host-read-the-crash-report =
    Read "Problematic frame" in the hs_err file. After SIGBUS, check that the store's disk is neither full nor failing.
    .cost = none
host-find-why-it-rebooted = Find why the host rebooted: `journalctl -b -1 -e`, and the provider's or the BMC's events.
    .cost = none
