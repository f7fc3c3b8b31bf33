failing-consumer = 消费失败
    .claim = { $who } 持续消费失败
    .meaning = 监听器抛出异常，或要求重新投递消息。每条消息都会重试，间隔逐次变长，最后一次仍失败就成为死信，无人消费。
    .detected-by =
        每 20 次投递中有 1 次失败，且每分钟失败达 10 次，持续两分钟或更久；或同一段时间内有 5 条消息成为死信。
        没有统计数据时，则要求监听器在 30 秒以上的时间内抛出 10 次异常。
    .remedy = 修复监听器或它调用的下游，然后从该消费组的 %DLQ% Topic 处理死信。

failing-gist = { KNOWN($rate) ->
   *[yes] 每分钟失败 { $rate } 次
    [no] 失败 { $lines } 次
}
failing-rate = { $with_retries ->
   *[yes] 每分钟约有 { $rate } 次投递消费失败。
    [no] 每分钟约有 { $rate } 次首次投递消费失败。
}
failing-lines = 日志在 { $length } 内记录了 { $lines } 次失败。
failing-dead-letters = { $messages } 条消息重试次数耗尽，成为死信，每分钟 { $rate } 条。
failing-first-dead-letter = 有一条消息重试次数耗尽，成为该消费组的第一条死信。之后的死信不会记入日志。
failing-exception = { KNOWN($exception) ->
   *[yes] 监听器抛出了 { $times } 次 { $exception }。
    [no] 监听器抛出了 { $times } 次异常。
}
failing-no-exception = 这些日志中没有异常记录。监听器返回 RECONSUME_LATER 时不会记录异常。
