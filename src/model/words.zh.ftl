### advice.rs

action-order = { $text }{ KNOWN($command) ->
   *[yes] `{ $command }`
    [no] {""}
}
action-terms = { SAME($cost, none) ->
    [yes] {""}
   *[no] 风险：{ $cost }。
}{ KNOWN($undo) ->
   *[yes] 回退：{ $undo }。
    [no] {""}
}
cost-with-a-restart = { SAME($cost, none) ->
    [yes] 需要重启
   *[no] 需要重启；{ $cost }
}
undo-with-a-restart = 改回原配置，再重启一次
undo-by-restarting = 重启该进程
undo-sysctl = 用 `sysctl -w` 改回原值

### happening.rs

setting-changed = { $key } { $old } -> { $new }
secret-changed = { $key } 已修改

### notice.rs

wording-withheld = { KNOWN($logger) ->
   *[yes] （{ $logger } 的一条日志）
    [no] （一条日志）
}
wording-others = （前 { $most } 种未知模板之外的所有日志）

### symptom.rs

happened-gc-pause = GC 停顿
happened-starved-gc-pause = CPU 不足的 GC 停顿
happened-jvm-stop = JVM 暂停
happened-allocation-stall = 分配阻塞
happened-silence = 进程停顿
happened-slow-flush = 慢刷盘
happened-put-stall = 写入卡顿
happened-replication-stall = 复制卡顿
happened-send-queue-backs-up = 发送队列积压
happened-stopped-in-good-order = 正常停止
happened-down-without-a-shutdown = 未经关闭流程停机
happened-down = 停机
happened-forced-deletion = 因空间不足提前删除文件
happened-fails-to-start = 启动失败
happened-out-of-memory = 内存溢出
happened-out-of-descriptors = 文件描述符耗尽
happened-disk-full = 磁盘已满
happened-storage-error = 存储错误
happened-counted-as-gone = 被判定下线
happened-cannot-reach-the-others = 连不上其他节点
happened-out-of-reach = 与各 Broker 失联
happened-dropped-from-replicas = 被移出 ISR
happened-replication-breaks-down = 复制中断
happened-consumer-overruns = 消费者拉取间隔超限
happened-consumer-dropped = 消费者被移出消费组
happened-turned-away = 请求被拒绝
