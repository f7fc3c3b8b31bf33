### all_clear.rs

no-fault-on = { $hosts } 未发现故障
all-brokers = 全部 { $brokers } 个 Broker
no-fault-shown = 这些日志未显示故障
summary-serious = { $host } 有 { $count } 条严重级别的日志。{ $gist }
summary-more-serious = { $hosts } 也有严重日志，见下文。
summary-not-understood = { $hosts } 记录了 { $errors } 条 mqdoctor 不认识的错误。
summary-paste-serious = 问题严重。{ $gist }
summary-paste-notable = { $gist }仅凭这几行日志，既不能认定也不能排除某台主机有故障。
summary-paste-routine = { $gist }正常的集群也会输出这种日志，但仅凭这几行不能认定主机正常。
summary-paste-unknown = mqdoctor 不认识这条日志；仅凭这几行，既不能认定也不能排除某台主机有故障。
summary-too-little = 信息太少，无法判断 { $hosts } 的状况。
summary-clears-nobody = { $no_fault }，但不足以认定任何一个 Broker 正常。
summary-stray-errors = 有 { $attempts } 次发送错误，但数量太少或属于常规现象，不足以指向某台主机。
summary-listed =
    消费进度列表中堆积最多的是消费组 { $name }，有 { $messages } 条消息。仅凭一份列表看不出堆积是否在增长：
    请一分钟后再执行一次该命令。

### chance.rs

bursts-in-stalls = { $are_all ->
    [yes] { $bursts } 波报错全部发生在卡顿期间。
   *[no] { $bursts } 波报错中有 { $hits } 波发生在卡顿期间。
}
stalls-cover = 卡顿占总时间的 { $share }。
stalls-cover-tested = 卡顿占总时间的 { $share }（{ $p }）。
stalls-cover-periodic = 卡顿占总时间的 { $share }（{ $p }；卡顿呈周期性，检验的说服力因此减弱）。
stalls-cover-fitted = 卡顿占总时间的 { $share }。客户端的时间偏差是根据这些卡顿推断的，因此无法检验错误与卡顿是否只是巧合。

### changes.rs

change-and-effect = { $time } { $change }。{ $effect }
change-came-first = 异常在此之后开始。
change-altered-the-errors = 没有效果：错误仍在继续，只是变成了 { $errors }。
change-did-not-help = 没有效果：错误仍在继续。
change-and-rates = { $helped ->
    [yes] 有改善，但没有根除
   *[no] 没有效果
    }：之前每天 { $before } 次错误，之后每天 { $after } 次{ KNOWN($errors) ->
   *[yes] ，错误变为 { $errors }。
    [no] 。
    }
change-ended-the-errors = 错误停止了，但卡顿仍在继续。
change-left-the-stalls = 卡顿仍在继续。
change-at-the-end = 异常大约在此时结束。
change-too-soon = 此后日志很快就结束了，还看不出是否有效。

### clocks.rs

clock-zone = { $hosts } 的日志时区为 { $zone }（{ $source }）。
clock-from-flag = 由 --tz 指定
clock-from-stamps = 时间戳中已标明
clock-from-epoch = 依据时间戳旁的 Unix 时间
clock-from-container = 依据容器的时间戳
clock-from-product = RocketMQ 的固定时区
clock-from-same-host = 依据该主机的另一份日志
clock-from-alignment = 由各日志的对齐关系推断
clock-uptimes-only = { $host } 的 GC 日志只有运行时长，其时间的推算依据是{ $anchor }。
dated-by-name = 文件名中的时间，误差在一秒以内
dated-by-header = 日志轮转时写入的文件头，因此停顿的实际时间可能比显示的晚
dated-by-first-line = 进程的第一行日志，因此停顿的实际时间比显示的早几秒

clock-skew = { $client } 的时钟似乎比 Broker { $is_ahead ->
    [yes] 快
   *[no] 慢
}约 { $skew }：只有这样其错误才能与 Broker 的异常对上，错误时间已按此平移。
clock-skews =
    { $clients } 的时钟似乎有偏差，最大 { $skew }：只有这样其错误才能与 Broker 的异常对上，错误时间已按此平移。
clock-from-connection = 依据 Broker 也记录过的客户端 ID
clock-step =
    根据 GC 日志中的运行时长，{ $host } 的时钟在 { $time } 向前跳变了约 { $length }。其日志中的空档已按时钟跳变处理，
    不过机器被挂起也会留下同样的空档。{ $others ->
        [0] {""}
       *[other] 日志中还有 { $others } 次这样的跳变。
    }
clock-measured = { $host } 的时钟比收集端{ $is_ahead ->
    [yes] 快
   *[no] 慢
    } { $skew }。

### everyday.rs

everyday = 日常波动（{ $length } 内，{ $place }）：{ $parts }。
everyday-on-one-host = 均在 { $host } 上
everyday-mostly-on-one-host = 主要在 { $host } 上
everyday-on-hosts = 涉及 { $hosts } 台主机
everyday-store-stalls = { $count } 次慢刷盘或慢写入（最长 { $longest }）
everyday-pauses = { $count } 次 JVM 停顿（最长 { $longest }）
everyday-replica-drops = { $count } 次 ISR 短暂掉队
everyday-attempts = { $count } 次零星的发送错误

### finding.rs

no-log-covers-it = 缺少覆盖整个时段的 { $log }
its-own-logs-say = 其自身日志给出了原因：{ $claim }。
taken-for = 日志没有写明它就是 { $is_an_id ->
    [yes] broker { $label }
   *[no] { $label }
}，这是推断，理由是：{ $reason }。
it = 该 Broker
went-to-others = 有 { $attempts } 次发送错误报的是 { $hosts }，但起因不在那里：{ $mechanism }。

### gaps.rs

missing-all-logs = 没有 { $hosts } 的日志。请收集 { $files }。
missing-log = 没有 { $hosts } 的 { $log }，因此{ $consequence }。
missing-collect = 可通过 ssh 收集这些文件：`mqdoctor collect { $targets } -o logs.tar.gz`
missing-most-of-log =
    { $hosts } 的 { $log } 中完全没有每分钟一条的例行日志，可能不完整。请收集完整的文件。
missing-period = { $hosts } 现有的 { $log }，时间上没有覆盖本次故障事件，因此{ $consequence }。
missing-clients = 没有客户端日志，无法统计发送失败的次数：Broker 不记录发送失败。请到生产者所在主机收集：{ $files }。
missing-brokers = 没有 Broker 的日志，无法判断任何一个 Broker 的状况。
missing-peers = 如果 { $host } 还有其他 Broker 同属一个集群，请一并收集它们的 server.log：它的副本落后（例如磁盘慢）只会记在它们的日志里。
missing-application-log = 没有 { $hosts } 上应用自己的日志行：它们能显示哪些发送最终失败。
missing-dropped-lines = { $hosts } 上的客户端在高负载下丢弃了部分日志，实际次数可能更多。
missing-info-lines = { $hosts } 的日志只有警告和错误。启动、停止和大多数卡顿记录在 INFO 级别。
missing-own-lines = 缺少 { $hosts } 的主日志。请收集它：Broker 的停止、启动和错误都记在其中。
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
checked-groups = 消费量与写入量相当的消费组：{ $groups }。
checked-groups-in-part = 日志中没有 { $groups } 的故障记录，但也看不出堆积量。
missing-in-pods =
    这些日志来自 Pod，而 Pod 内的文件不在其标准输出中。请用 `kubectl cp POD:DIRECTORY POD` 复制；容器重启过的话，再加上 `kubectl logs POD --previous`。
missing-namesakes =
    { $hosts } 同时以 Broker { $id } 的身份运行。提到该 ID 的日志会归到名称前缀与记录者相同的主机，没有这样的主机则不归属。
    如果这是两个集群，请分别放到各自的目录中。
missing-lines = { $hosts } 的 { $log }：文件是空的，或者其中没有 mqdoctor 能用的日志行。

### group_findings.rs

group-backlog = 到问题结束时，堆积约 { $messages } 条消息。
group-counted-in-part = 这些计数不含所有 Broker。它在 { $host } 上落后最多。
group-backlog-so-far = 截至最后一次统计，已堆积约 { $messages } 条消息。
group-caught-up = 此后它已追平进度。
group-listed = 消费进度列表显示堆积了 { $messages } 条消息。

### loss.rs

loss-none-seen = 没有日志显示 Broker 丢弃了已发送成功的消息。
loss-resend = 核对 { $time } 前后一分钟内应用发往 { $topics } 的消息与消费者实际收到的消息，重发缺失的部分。任何 Broker 上都已没有这些消息。
    .cost = 重发的消息会乱序，已送达的消息会重复
loss-no-broker-log = 只有 Broker 日志才能反映是否丢失，但目前一份也没有。
loss-more = 日志中还有 { $times } 次类似情况。
loss-not-covered = 是否丢失要看 { $hosts } 的 { $log }，而现有的日志没有覆盖该时段。

### model.rs

zone-name = { KNOWN($zone) ->
   *[yes] { $zone }
    [no] 日志中的本地时间
}
group-named = 消费组 { $name }
producer-group-named = 生产者组 { $name }

### recurrence.rs

recurs = 从 { $first } 到 { $last }（{ $zone }）共出现 { $times } 次{ KNOWN($rhythm) ->
   *[yes] ，{ $rhythm }。
    [no] 。
    }
recurs-more-often = 越来越频繁：起初每 { $before } 一次，最近每 { $lately } 一次
recurs-every = 大约每 { $gap } 一次
recurs-at-one-hour = { $is_daily ->
    [yes] 每天都在 { $hour } 前后
   *[no] 大多在 { $hour } 前后
    }

### shared.rs

shared-stalls = 它与 { $others } 的卡顿同时发生，问题指向它们共用的资源，例如存储或宿主机。
shared-check-storage =
    查明 { $hosts } 共用了什么存储（磁盘阵列、网络卷、宿主机的磁盘），并查看它在这些时刻的延迟和事件。
    在它们之间切换写入流量没有用。
    .cost = 无
shared-check-hypervisor =
    查明 { $hosts } 共用了哪台机器或宿主机，并查看它在这些时刻的负载、快照和迁移记录。在它们之间切换写入流量没有用。
    .cost = 无
shared-separate = 把各 Broker 部署在不会同时出故障的存储和机器上。
    .cost = 需要更多硬件

### summary.rs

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
attempts-failed = 共 { $attempts } 次发送错误
explains-some = { $errors } 次发送错误中有 { $explained } 次由此引起
explains-all = { $errors ->
    [1] 仅有的一次发送错误由此引起
   *[other] { $errors } 次发送错误全部由此引起
}
rolling-restart = { $hosts } 被依次重启

summary-claim = { $claim }。
label-stop = 停止
undetermined-with-a-lead = { $who } 出现异常
summary-lead = 同时出现了一条 mqdoctor 认识的日志。{ $gist }
summary-more-problems = 还有 { $count } 个问题，见 `mqdoctor report`。
summary-separately = { KNOWN($time) ->
   *[yes] 另外，{ $claim }{ $once ->
        [yes] （{ $time }）。
       *[no] （多次出现，最近一次在 { $time }）。
        }
    [no] { $claim }，日志中没有给出时间。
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
    }只到此后 { $length }，问题可能还没结束。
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
summary-began-before = 所选时段之前的发送错误没有计入。
summary-lead-in = 为看清故障的起因，所选时段的起点已从 { $asked } 提前到 { $start }。
summary-likewise = { $hosts } 的结论相同。
summary-serious-too = 此外，{ $hosts } 还有严重级别的日志。
summary-behind = 该组堆积 { $messages } 条消息。
summary-about-behind = 该组堆积约 { $messages } 条消息。
summary-other-groups = 消费组 { $groups } 也有故障。
summary-other-group = 另外，{ $claim }{ KNOWN($messages) ->
   *[yes] ，堆积约 { $messages } 条。
    [no] 。
}
summary-back = 到 { $time } 已恢复运行。
