### collect.rs

collect-progress = { $host }：{ $logs } 个日志
collect-problem = 警告：{ $host }：{ $problem }
collect-same-name = 有两个目标都叫 { $host }，会写进同一个目录。请只保留一个
collect-nothing = 没有收集到任何日志，未写入文件
collect-done = 已写入 { $path }。下一步：mqdoctor { $path }
collect-script-follows = 每个 `sh` 都从标准输入读取下面的脚本：
reading-this-host = 正在读取本机的日志：{ $directories }。
no-logs-on-this-host = 本机没有找到 RocketMQ 或 Kafka 的日志。请指定 PATH。

### load.rs

nothing-in-the-period = --since 与 --until 之间没有日志。{ KNOWN($period) ->
   *[yes] 日志覆盖的时段为 { $period }
    [no] 日志中没有带日期的时段
}
zone-matches-nothing = 有一个 --tz GLOB=ZONE 与 { $files } 个文件都不匹配。请给出文件名或目录名，例如 app-1 或 '*.log'
warning = 警告：{ $text }
more-warnings = 警告：另有 { $files } 个文件
no-log-found = { $paths } 中有 { $files } 个文件，但没有 RocketMQ、Kafka 或 GC 日志。
looked-at = { "  " }{ $paths }：{ $reason }
nothing-known = 没有可识别的日志行
expected-files =
    需要的是 store.log、broker.log、rocketmq_client.log、server.log、GC 日志，或含有发送错误的应用日志这类文件。
