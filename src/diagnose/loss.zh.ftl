loss-none-seen = 没有日志显示 Broker 丢弃了已发送成功的消息。
loss-no-broker-log = 只有 Broker 日志才能反映是否丢失，但目前一份也没有。
loss-not-covered = 是否丢失要看 { $hosts } 的 { $log }，而现有的日志没有覆盖该时段。
