host-with-id = { $host } 上的 Broker { $id }
host-with-name = { $host } 上的 { $name }
process-on-host = { $role ->
    [name-server] { $host } 上的 NameServer
    [zookeeper] { $host } 上的 ZooKeeper
    [jvm] { $host } 上的另一个 JVM
   *[other] { $host } 上的 { $role }
}

on-period = { $clause }（{ $period }，{ $zone }）
between-times = { $clause }（{ $from } 至 { $to } 之间的某个时刻，{ $zone }）
before-time = { $clause }（{ $from } 之前的某个时刻，{ $zone }）
attempts-failed = 出现 { $attempts } 次发送错误
explains-some = { $errors } 次发送错误中有 { $explained } 次由此引起
explains-all = { $errors ->
    [1] 仅有的一次发送错误由此引起
   *[other] { $errors } 次发送错误全部由此引起
}
rolling-restart = { $hosts } 被依次重启

summary-claim = { $claim }。
summary-no-errors = { $claim }。当时没有客户端记录发送失败。
summary-unexplained = { $claim }：{ $failed }。
summary-only-fits = { $claim }。{ $errors } 次发送错误中有 { $fitting } 次可能由此引起。
summary-explains = { $claim }。{ $explains }。
summary-explains-and-fits = { $claim }。{ $explains }，另有 { $fitting } 次可能也由此引起。
summary-ongoing = 日志结束时问题仍在持续。
summary-quiet-since = 日志的最后 { $length } 内没有再出现。
summary-too-soon = 日志在 { $length } 后就结束了，还不能断定问题已经过去。
summary-brokers-healthy = Broker 正常。
summary-records-lost = 有消息已返回发送成功，却丢失了。
summary-records-at-risk = 可能有消息丢失。
summary-part-of = 这是一系列操作中的一步：{ $work }。
summary-shared = { $hosts } 也在相同时刻卡顿，问题指向它们共用的资源。
summary-others = 同一故障事件中，{ $claims }。
summary-worst-and-latest = 这是 { $incidents } 起故障事件中最严重、也是最近的一起。
summary-worst = { KNOWN($day) ->
   *[yes] 这是 { $incidents } 起故障事件中最严重的一起；最近一起在 { $day } { $time }：{ $claim }。
    [no] 这是 { $incidents } 起故障事件中最严重的一起；最近一起：{ $claim }。
}
summary-serious-too = 此外，{ $hosts } 还有严重级别的日志。
summary-behind = 该组堆积 { $messages } 条消息。
summary-about-behind = 该组堆积约 { $messages } 条消息。
summary-other-groups = { $count ->
    [1] 另外，{ $groups } 组也有故障。
   *[other] 另外，{ $groups } 这几个组也各有故障。
}
summary-back = 它已在日志结束前 { $length } 恢复运行。
