group-backlog = 到问题结束时，堆积约 { $messages } 条消息。
group-backlog-so-far = 截至最后一次统计，已堆积约 { $messages } 条消息。
group-caught-up = 此后它已追平进度。
group-listed = 消费进度列表显示堆积了 { $messages } 条消息。
