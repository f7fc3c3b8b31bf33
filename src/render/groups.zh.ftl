column-group = 消费组
column-since = 开始时间
column-behind = 堆积量
column-detail = 详情
estimated-count = ~{ $messages }
groups-estimated = ~ 表示估计值。
more-groups = 另有 { $count } 个消费组：{ $groups }。--format json 会全部列出。
victim = { KNOWN($messages) ->
   *[yes] 消费组 { $name } 受其拖累（{ $what }），堆积约 { $messages } 条消息。
    [no] 消费组 { $name } 受其拖累（{ $what }）。
}
more-victims = 另有 { $count } 个消费组也受到拖累。
flow-of = 消费组 { $name } 对 { $topic } 的消费
heading-flows = 写入与消费
column-minute-to = 时间
column-in = 写入/秒
column-out = 消费/秒
