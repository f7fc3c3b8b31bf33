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
