### cpu.rs

cpu-stolen = 当时宿主机最多占走了该主机 { $percent }% 的 CPU 时间（steal）。
cpu-swapping = 当时主机正在换页，每秒最多换入 { $pages } 页。
cpu-stuck = 内核报告当时有一个 CPU 卡住了 { $length }；在虚拟机中这通常由宿主机造成。
cpu-throttled = { $has_two_snapshots ->
    [yes] 在两份 cpu.stat 快照（不带时间）之间，{ $periods } 个周期中有 { $throttled } 个被 CPU 配额限流。
   *[no] 自容器启动以来，{ $periods } 个周期中有 { $throttled } 个被 CPU 配额限流。仅凭一份 cpu.stat 快照看不出发生在何时。
}
cpu-not-throttled = cpu.stat 显示没有被限流。

host-move-the-machine = 向云厂商核实该时段的情况，并把虚拟机迁到更空闲的宿主机或专属宿主机。
    .cost = 迁移期间 Broker 不可用
host-stop-swapping = 释放主机内存，并以 root 身份执行 `sysctl -w vm.swappiness=1`。
    .cost = 内存耗尽时主机会更早终止进程
host-raise-the-quota = 调大或去掉其 CPU limit，保留 CPU request。
    .cost = 可能挤占同机其他负载的 CPU；在 Kubernetes 中修改可能会重启 Pod

### disk.rs

device-slow = 主机采样与之一致：同期发往 { $device } 的请求最长耗时 { $wait }。
device-shared = 该设备被每秒 { $written } 的写入占满，而 Broker 每秒最多只存储 { $own }。另有程序在写这块盘，换盘无济于事。
device-hung = 内核报告同期有至少 { $wait } 的等待。
device-failed = 内核报告同期 { $device } 出现 I/O 错误。
devices-quiet = 但在主机采样中，同期没有设备的耗时超过 { $longest }。{ $is_only_inferred ->
    [yes] 除非存储位于网络文件系统，否则应检查它与其他节点之间的链路。
   *[no] 存储可能位于网络文件系统，或受到 cgroup 的 I/O 限制。
}

host-find-the-writer = 用 `pidstat -d 1` 或 `iotop -o` 找出另一个写入者，将其停止或迁到别的磁盘。
    .cost = 该任务会被中断
host-check-the-device = 如果存储位于 { $device }，检查其 SMART 数据或云盘的 IOPS 上限，以及是否与其他主机共用。
    .cost = 无
host-repair-the-device = 如果存储位于 { $device }，先停止 Broker 并备份还能读出的数据，再检查文件系统或更换设备。
    .cost = 在此期间 Broker 不可用，没有其他副本的数据也无法访问；修复可能丢弃损坏的文件

### ending.rs

ended-at = { $time }，{ $how }。
ended-at-some-time = { $is_dated ->
    [yes] 主机日志显示{ $how }，但时间对不上：可能是另一个 JVM，也可能是 dmesg 的时钟有漂移。
   *[no] 主机日志显示{ $how }，但没有日期，可能是其他时间的事。
}
ended-by-probe = 容器 { $container } 未通过存活或启动探针，被 Kubernetes 停止
ended-by-eviction = Pod 被 Kubernetes 驱逐
ended-by-stop-timeout = { $unit } 未能按时停止，被 systemd 强制终止
ended-at-its-limit = 一个 JVM 达到{ KNOWN($unit) ->
   *[yes] { " " }{ $unit }{ " " }
    [no] 所在容器或 cgroup{ " " }
}的内存上限{ KNOWN($limit) ->
   *[yes] （{ $limit }）
    [no] { "" }
}，被内核终止
ended-host-full = 主机内存耗尽，内核终止了一个 JVM{ KNOWN($resident) ->
   *[yes] （占用 { $resident }）
    [no] { "" }
}
ended-out-of-memory = { $owner } 因内存不足被内核终止
ended-without-native-memory = JVM 向系统申请内存失败而退出
ended-without-heap = JVM 内存溢出，并按 -XX:+CrashOnOutOfMemoryError 的要求退出
ended-by-jvm-crash = JVM 崩溃（{ $signal }）
ended-by-reboot = 主机启动
ended-by-signal = { $owner } 被 { $signal } 终止，日志未指明发送者

host-ease-the-probe = 查明探针为何失败。如果 Broker 当时只是繁忙或正在恢复，调大 failureThreshold 并增加 startupProbe。
    .cost = 真正卡死的 Broker 会更晚被重启；修改会重启 Pod
host-reserve-resources = 按实际用量设置 Pod 的 requests，并释放事件中提到的资源。
    .cost = 每个节点能运行的 Pod 变少；修改会重启 Pod
host-allow-a-longer-stop = 把其 unit 中的 TimeoutStopSec 调大到几分钟。
    .cost = 停止变慢
host-raise-the-memory-limit = 调大内存上限，或同时调小 -Xms 和 -Xmx：堆、直接内存和线程栈都必须在上限之内。
    .cost = 需要重启；堆变小后 GC 更频繁
host-free-memory = 把其他负载迁出该主机，或调小 -Xms、-Xmx 和 -XX:MaxDirectMemorySize，直到内存够用。
    .cost = 需要重启；堆变小后 GC 更频繁；RocketMQ 的 TransientStorePool 需要 5 GiB 以上的直接内存
host-free-native-memory = 释放主机内存，或同时调小 -Xms 和 -Xmx。如果失败的那次申请很小，调大 vm.max_map_count。
    .cost = 修改 -Xmx 需要重启
host-read-the-crash-report = 查看 hs_err 文件中的“Problematic frame”。如果是 SIGBUS，检查存储所在的磁盘是否已满或损坏。
    .cost = 无
host-find-why-it-rebooted = 查明主机为何重启：`journalctl -b -1 -e`，以及云厂商或 BMC 的事件。
    .cost = 无

### limits.rs

link-went-down = 内核报告当时网卡 { $interface } 的链路断开。
connection-table-full = 当时内核的连接跟踪表已满，新连接被丢弃。
file-table-full = 当时整台主机的文件描述符已耗尽，进程自身的上限未必有问题。

host-raise-conntrack = 以 root 身份用 `sysctl -w` 把 net.netfilter.nf_conntrack_max 加倍，并写入 /etc/sysctl.d。
    .cost = 占用少量内核内存
host-raise-file-max = 以 root 身份用 `sysctl -w` 把 fs.file-max 加倍，并写入 /etc/sysctl.d。
    .cost = 占用少量内核内存
