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
label-stop = 停止
undetermined-with-a-lead = { $who } 出现异常
summary-lead = 同时出现了一条已知的日志：{ $gist }
summary-more-problems = 还有 { $count } 个问题，见 `mqdoctor report`。
summary-separately = 另外，{ $claim }{ KNOWN($time) ->
   *[yes] { $once ->
        [yes] （{ $time }）。
       *[no] （多次出现，最近一次在 { $time }）。
        }
    [no] 。
    }
summary-cost-in-all = { $errors ->
    [0] 当时没有客户端记录发送失败。
   *[other] 期间共有 { $errors } 次发送错误{ KNOWN($failed) ->
       *[yes] ，{ $failed } 条消息最终发送失败。
        [no] 。
        }
    }
summary-replaced = 此后它已被 { $successor } 替换。
summary-recurring = 预计还会出现：最近一次结束时，距{ $horizon }结束只有 { $length }。
horizon = { $is_cut_short ->
    [yes] 所选时段
   *[no] 日志
    }
summary-no-errors = { $claim }。当时没有客户端记录发送失败。
summary-unexplained = { $claim }：{ $failed }。
summary-only-fits = { $claim }。{ $errors } 次发送错误中有 { $fitting } 次可能由此引起。
summary-explains = { $claim }。{ $explains }。
summary-explains-and-fits = { $claim }。{ $explains }，另有 { $fitting } 次可能也由此引起。
summary-ongoing = { $horizon }结束时问题仍在持续。
summary-quiet-since = 在{ $horizon }的最后 { $length } 里没有再出现。
summary-too-soon = { $is_cut_short ->
    [yes] 所选时段
   *[no] 日志
    }在 { $length } 后就结束了，还不能认定问题已经消失。
summary-brokers-healthy = Broker 正常。
summary-records-lost = { KNOWN($topics) ->
   *[yes] Topic { $topics } 中
    [no] {""}
    }{ KNOWN($records) ->
   *[yes] 有 { $records } 条
    [no] 有
    }已发送成功的消息丢失{ KNOWN($groups) ->
   *[yes] ，影响消费组 { $groups }。
    [no] 。
    }
summary-records-at-risk = 可能有消息丢失。
summary-part-of = 这是一系列操作中的一步：{ $work }。
summary-shared = { $hosts } 也在相同时刻卡顿，问题指向它们共用的资源。
summary-others = 同一故障事件中，{ $claims }。
summary-serious-too = 此外，{ $hosts } 还有严重级别的日志。
summary-behind = 该组堆积 { $messages } 条消息。
summary-about-behind = 该组堆积约 { $messages } 条消息。
summary-other-groups = { $count ->
    [1] 消费组 { $groups } 另有问题。
   *[other] 消费组 { $groups } 各自另有问题。
}
summary-back = 在{ $horizon }的最后 { $length } 里它已恢复运行。
