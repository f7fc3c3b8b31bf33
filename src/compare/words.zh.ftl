### brokers.rs

compare-worse = { KNOWN($claim) ->
   *[yes] { $verdict }：{ $claim }。
    [no] { $verdict }。
}
compare-worse-host = { $worse } 比 { $better } 差
compare-worse-time = { $worse }比{ $better }差
compare-worse-in = { $verdict }（{ $measures }）
compare-both-faulty = 不能简单地说哪一方更差：{ $of_a }；{ $of_b }。
compare-no-period = 数据不足：{ $a } 与 { $b } 的日志没有可对比的时段。
compare-mixed = 不能简单地说哪一方更差：{ $a } 与 { $b } 各有较差的指标。
compare-too-short = 数据不足，无法比较 { $a } 与 { $b }：只有 { $length }。
compare-lacks-a-log = 数据太少，无法比较 { $a } 和 { $b }：需要两边的 { $log }。
compare-unsettled = { $a } 与 { $b } 的差异均未超出随机波动；以下指标数据不足：{ $measures }。
compare-alike = { $a } 与 { $b } 没有超出随机波动的差异。
compare-period = 对比时长 { $length }：{ $period }（{ $zone }）。
compare-short-log = 来自 { $log } 的数字只涵盖其中的 { $length }。
compare-own-period = { $side }时长 { $length }：{ $period }（{ $zone }）。
compare-different-work = 注意：两者的 { $keys } 不同，承担的工作并不一样。
compare-hosts-period = { $host } 的日志覆盖 { $length }：{ $period }（{ $zone }）。

### fix.rs

fix-absence = { KNOWN($later) ->
   *[yes] 该故障（{ $cause }）在 { $later } 的日志（共 { $quiet }）中没有出现
    [no] 该故障（{ $cause }）在此后 { $quiet } 的日志中没有再出现
}
fix-fixed = 已经修复。{ $absence }，当前每秒写入 { $after } 次，故障时为 { $before } 次。
fix-not-fixed = 尚未修复。该故障（{ $cause }）{ KNOWN($later) ->
   *[yes] 在 { $later } 上同样出现。
    [no] 在该时间之后仍然存在。
}
fix-too-early = 现在下结论还太早。{ $absence }。请在相同负载下再等 { $wait }，然后重新对比。
fix-unwatched = 现在还无法判断。之后的时间没有能反映该故障（{ $cause }）的日志。
fix-lighter-load =
    现在下结论还太早。{ $absence }，但负载较轻：每秒写入 { $after } 次，故障时为 { $before } 次。
    还需要在那样的负载下观察 { $wait }。
fix-load-unknown = { $absence }，时间已经足够长。这些日志中没有负载数据：如果负载相当，则已经修复。
fix-new-fault = 现在出现了新的故障：{ $cause }。

### measures.rs

side-before = 前段
side-after = 后段
measure-slow-flushes = 慢刷盘
    .heading = 慢刷盘，次/小时
measure-stalls = 卡顿
    .heading = 卡顿，次/小时
measure-time-stalled = 卡顿时长
    .heading = 卡顿时长，ms/分钟
measure-silences = 进程停顿
    .heading = 进程停顿，次/小时
measure-gc-time = GC 停顿时长
    .heading = GC 停顿时长，ms/分钟
measure-gc-max = 最长 GC 停顿
    .heading = 最长 GC 停顿，ms
measure-isr-shrinks = 被移出 ISR 的轮次
    .heading = 被移出 ISR，轮/小时
measure-fencings = 被判定下线
    .heading = 被判定下线，次/小时
measure-put-tail = 100 ms 及以上的写入
    .heading = 写入达 100 ms，次/分钟
measure-send-queue-wait = 发送排队超过 100 ms 的时长
    .heading = 发送排队超 100 ms，ms/分钟
measure-throughput = 吞吐量
    .heading = 吞吐量，写入/秒
measure-message-size = 消息大小
    .heading = 消息大小，字节
measure-restarts = 停止和崩溃
    .heading = 停止和崩溃，次/小时
measure-send-errors = 发送错误
    .heading = 发送错误，次/小时

### probes.rs

probes-of-different-modes = { $a } 与 { $b } 的测试模式不同，无法对比。请在两边执行相同的测试
probes-slower = { $slow } 的磁盘更慢：强制刷盘耗时是 { $fast } 的 { $times } 倍（{ $p }）。
probes-slower-than-none = { $slow } 的磁盘更慢：{ $fast } 的强制刷盘耗时短到测不出来（{ $p }）。
probes-alike = { $a } 与 { $b } 的强制刷盘耗时没有差异。
probes-too-few-runs = 数据不足，无法比较 { $a } 与 { $b }：每边 { $runs } 轮。请调大 --runs 重新测试。
probes-runs = 两边分别测了 { $runs_a } 轮和 { $runs_b } 轮。结论只取决于强制刷盘耗时。
probes-of-different-sizes = 两次测试的文件大小不同，无法比较。请用相同的 --size 重新测试。
measure-force-mean = 强制刷盘平均耗时
    .heading = 强制刷盘均值，ms
measure-force-median = 强制刷盘耗时中位数
    .heading = 强制刷盘中位数，ms
measure-fill = 填充平均耗时
    .heading = 填充均值，ms
measure-append = 最长追加耗时
    .heading = 最长追加均值，ms
measure-both = 两项合计平均耗时
    .heading = 合计均值，ms
