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
