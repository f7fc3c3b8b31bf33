missing-all-logs = 没有 { $hosts } 的日志。请收集 { $files }。
missing-log = 没有 { $hosts } 的 { $log }，因此{ $consequence }。
missing-most-of-log =
    { $hosts } 的 { $log } 中完全没有每分钟一条的例行日志，所以其中没有记录不代表没有发生。请收集完整的文件。
missing-period = { $hosts } 现有的 { $log }，时间上没有覆盖本次故障事件，因此{ $consequence }。
missing-clients = 没有客户端日志，无法统计发送失败的次数：Broker 不记录这些。请到生产者所在主机收集：{ $files }。
missing-brokers = 没有 Broker 的日志，无法判断任何一个 Broker 的状况。
missing-application-log = 没有 { $hosts } 的应用日志，无法区分最终失败的发送和重试后成功的发送。
missing-dropped-lines = { $hosts } 上的客户端在高负载下丢弃了部分日志，所以其计数只是下限。
missing-gc-dates =
    { $hosts } 的 GC 日志没有日期，其中的停顿无法与其他事件对应。请加上 -XX:+PrintGCDateStamps；
    JDK 9 起则在 -Xlog 中加上 `time` 修饰符。
missing-gc-owner = { $files } 所在主机上有多个 JVM 都可能是它的来源，因此未采用。请只提供 Broker 的那一份。
missing-zone = 无法得知 { $hosts } 的时区。请用 --tz 指定，或补充该主机的 GC 日志。
missing-more-files = 另有 { $files } 个文件也有问题；--format json 会列出所有文件。
missing-whole-logs = 要判断 Broker 的状况，请从它上面收集 { $files }。
missing-later-logs = { $up_to_now ->
    [yes] { $host } 从 { $time } 起已有 { $length } 没有日志，可能已停机。
   *[no] { $host } 的日志止于 { $time }，比其他节点早 { $length }。它可能已停机，也可能是日志拷贝得较早。
    }
setting-unapplied = { $key } 实际为 { $running }，文件中为 { $filed }
missing-settings-differ = { $host } 日志中的配置与配置文件不一致：{ $settings }。
missing-process = 收集日志时，{ $hosts } 上没有 Broker 在运行。
checked-notices = 其余所有警告和错误：对照已知日志库检查。
checked-groups = 消费跟得上的消费组：{ $groups }。
checked-groups-in-part = 日志中没有 { $groups } 的故障记录，但从这些日志看不出其消费是否跟得上。
missing-in-pods =
    这些日志来自 Pod，而 Pod 内的文件不在其标准输出中。请用 `kubectl cp POD:DIRECTORY POD` 复制；容器重启过的话，再加上 `kubectl logs POD --previous`。
missing-namesakes =
    { $hosts } 同时以 Broker { $id } 的身份运行。提到该 ID 的日志会归到名称前缀与记录者相同的主机，没有这样的主机则不归属。
    如果这是两个集群，请分别放到各自的目录中。
missing-lines = { $hosts } 的 { $log } 是空的，或者其中没有 mqdoctor 能用的日志行。
