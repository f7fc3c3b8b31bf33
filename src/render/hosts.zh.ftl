column-host = 主机
column-broker = Broker
column-verdict = 结论
column-puts = 写入/秒
column-slow-flushes = 慢刷盘
column-longest-gc = 最长 GC
column-isr-drops = 移出 ISR
column-fencings = 隔离次数
column-longest-freeze = 最长冻结
column-longest-put = 最慢写入
column-queue-depth = 队列长度
column-disk-use = 磁盘使用率
column-downtime = 停机时长
column-send-errors = 发送错误
count-and-longest = { KNOWN($longest) ->
   *[yes] { $count }，最长 { $longest }
    [no] { $count }
}
percent = { $percent }%
none = 无
not-back = 未恢复
verdict-faulty = 故障
alarm = { $host }：{ $verdict }。{ KNOWN($wording) ->
   *[yes] 它的日志中有：{ $wording }
    [no] 该时段它的日志缺失、无法读取或没有输出。
    }
verdict-warning = 警告
verdict-healthy = 正常
role-and-id = { $title } { $id }
name-and-role = { $name } { $title }
name-and-new-role = { $name }，现为{ $is_replica ->
    [yes] 从节点
   *[no] 主节点
    }
role-and-others = { $role } +{ $others }
more-hosts = 另有 { $count } 台主机的结论为{ $verdict }：{ $hosts }。
role-title = { $role ->
    [master] 主节点
    [slave] 从节点
    [client] 客户端
   *[other] { $role }
}
figures-period = 表中数据的时段为 { $period }。
figures-left-out = 以下主机的问题发生在其他时间，表中没有其数据：{ $hosts }。
