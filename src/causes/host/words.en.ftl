### cpu.rs

cpu-stolen = The hypervisor took up to { $percent }% of the host's CPU time then.
cpu-swapping = The host was swapping then, up to { COUNT($pages, "page") } a second.
cpu-stuck =
    The kernel reports a CPU that was stuck for { $length } then, which in a VM is usually caused by the hypervisor.
cpu-throttled = Its CPU quota throttled it in { $throttled } of { $periods } periods { $has_two_snapshots ->
    [yes] between two snapshots of cpu.stat, which carry no times.
   *[no] since its container started. One snapshot of cpu.stat cannot show when.
}
cpu-not-throttled = cpu.stat shows no throttling.

host-move-the-machine = Ask the provider about that time, and move the VM to a quieter or a dedicated host.
    .cost = the broker is down during the move
host-stop-swapping = Free memory on the host, and as root run `sysctl -w vm.swappiness=1`.
    .cost = a host that runs out of memory kills a process sooner
host-raise-the-quota = Raise or remove its CPU limit, and keep its CPU request.
    .cost = it can take CPU from its neighbours; in Kubernetes the change may restart the pod

### disk.rs

device-slow = The host's samples agree: requests to { $device } took up to { $wait } in that time.
device-shared =
    It was saturated by { $written } of writes a second, while the broker stored at most { $own }. Something else is
    writing to it, so replacing it would not help.
device-hung = The kernel reports a wait of at least { $wait } in that time.
device-failed = The kernel reports I/O errors on { $device } at that time.
devices-quiet = But no device in the host's samples took over { $longest } in that time. { $is_only_inferred ->
    [yes] Unless the store is on a network file system, look at the link to its peers.
   *[no] The store may be on a network file system, or under a cgroup's I/O limit.
}

host-find-the-writer = Find the other writer with `pidstat -d 1` or `iotop -o`, and stop it or move it to another disk.
    .cost = that work is interrupted
host-check-the-device =
    If { $device } holds the store, check its SMART data or its volume's IOPS limit, and whether other hosts share it.
    .cost = none
host-repair-the-device =
    If { $device } holds the store, stop the broker and copy off what can be read. Then check the file system or replace
    the device.
    .cost = the broker is down until then, and with it any data that has no other copy; a repair can drop damaged files

### ending.rs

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

### limits.rs

link-went-down = The kernel reports that the link of { $interface } went down at that time.
connection-table-full = The kernel's table of connections was full at that time, so it dropped new ones.
file-table-full = The whole host was out of file descriptors at that time, so the process's own limit may be fine.

host-raise-conntrack = As root, double net.netfilter.nf_conntrack_max with `sysctl -w`, and in /etc/sysctl.d.
    .cost = some kernel memory
host-raise-file-max = As root, double fs.file-max with `sysctl -w`, and in /etc/sysctl.d.
    .cost = some kernel memory
