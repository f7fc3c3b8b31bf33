overload = 过载
    .claim = { $who } 过载
    .meaning =
        写入本身很快，但请求量超出了发送线程的处理能力，请求在队列中等待过久而被丢弃。流量升高但 Broker 处理得过来，
        不算故障。
    .detected-by =
        水位日志或错误信息中的 `size of queue` 显示发送队列很长，且没有慢写入。具体是哪个 Topic 由 stats.log 给出。
    .remedy = 让流量突增的生产者降速或错峰发送，或把其 Topic 的队列扩到更多 Broker 上。

overload-why = { $when_refusing ->
    [yes] 拒绝发送的报错中，排队请求数的中位数为 { $queue }。原因不是慢写入。
   *[no] 发送队列积压期间，排队请求数的中位数为 { $queue }，且不是慢写入造成的。
    }
overload-why-without-logs = 发送队列积压，排队请求数的中位数为 { $queue }；存储卡顿很少会积压这么多。
overload-queue-full = 10,000 以上
overload-rise = 写入从每秒 { $usual } 次升至 { $peak } 次。
overload-topic = { KNOWN($clients) ->
   *[yes] Topic { $topic } 在那一分钟写入了 { $messages } 条消息，来自 { $clients }。
    [no] Topic { $topic } 在那一分钟写入了 { $messages } 条消息。
}
overload-slow-down = { KNOWN($topic) ->
       *[yes] 让 Topic { $topic } 的生产者降速，或在 Broker 繁忙时退避。
        [no] 让流量突增的生产者降速，或在 Broker 繁忙时退避。
    }
    .cost = 它的消息会晚到
overload-spread = 把该 Topic 的队列扩到更多 Broker 上，或给这个 Broker 增加 CPU。
    .cost = 需要更多机器；队列增多后，顺序消息会换队列
no-overload-usual-rate = 每秒写入最多 { $peak } 次，此前为 { $usual } 次
no-overload-short-queue = 发送队列长度从未超过 { $size }
no-overload-slow-puts = 每秒写入最多 { $peak } 次时写入本身就很慢，单凭负载不会如此

no-overload-no-queue = 发送队列从未积压
maybe-overload = { KNOWN($usual) ->
   *[yes] 写入从每秒 { $usual } 次升至 { $peak } 次，且没有慢写入日志
    [no] 没有慢写入日志，也没有更早的分钟统计可以判断每秒写入 { $peak } 次是否属于常态
}
