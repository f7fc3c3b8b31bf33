chart-of = { $host } 随时间的变化
chart-caption = { $zone }；每列代表 { $column }。
lane-stalls = 卡顿
lane-errors = 错误
lane-puts = 写入/秒
legend-disk = 慢刷盘
legend-put = 写入或队列卡顿
legend-gc = GC 停顿
legend-freeze = JVM 停滞
legend-away = 停机、拒绝写入或未同步
legend-errors = 发送错误
lane-messages = 消息/秒
legend-in = 写入
legend-out = 消费
lane-disk-wait = 磁盘耗时
lane-io-wait = I/O 等待
lane-steal = CPU 被抢占
chart-hosts = { $are_several ->
    [yes] { $hosts }（取其中的最大值）
   *[no] { $hosts }
}
