loss-none-seen = 没有日志显示 Broker 丢弃了已发送成功的消息。
loss-resend = 核对 { $time } 前后一分钟内应用发往 { $topics } 的消息与消费者实际收到的消息，重发缺失的部分。任何 Broker 上都已没有这些消息。
    .cost = 重发的消息会乱序，已送达的消息会重复
loss-no-broker-log = 只有 Broker 日志才能反映是否丢失，但目前一份也没有。
loss-not-covered = 是否丢失要看 { $hosts } 的 { $log }，而现有的日志没有覆盖该时段。
