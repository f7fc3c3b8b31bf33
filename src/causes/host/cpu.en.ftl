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
