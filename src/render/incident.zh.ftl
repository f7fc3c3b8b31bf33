heading-impact = 影响
heading-timeline = 时间线
heading-worst-timeline = 最严重一次（事件 { $id }）的时间线
heading-cause = 原因
heading-actions = 处理措施
impact-period = { $is_ongoing ->
    [yes] { $period }（{ $zone }）：时长：{ $length }，{ $horizon }结束时仍在持续。
   *[no] { $period }（{ $zone }）：时长：{ $length }。
    }
impact-undated = 这些日志行没有日期。
impact-times = { $period }（{ $zone }）：共 { $times } 次，以下为合计。
impact-no-client-log = 没有客户端日志，无法统计发送失败的次数。
impact-no-errors = 没有客户端记录发送失败。
impact-errors = 共 { $attempts } 次发送错误（每次失败的尝试计一次）。{ $outcome }
impact-topics = 涉及的 Topic：{ $topics }。
impact-more-clients = 另有 { $clients } 个客户端也受到影响。
impact-data-loss = 消息丢失：{ $status }
column-to-blame = 归因主机
column-error = 错误
column-attempts = 发送错误
claim-and-confidence = { $claim }（{ $confidence }）。
minor-findings = 此外，{ $claims }。
against-a-peer = 它与正常节点 { $peer } 的差异。
of-host = { $host }：{ $text }
rival-still-possible = 仍有可能。{ $reason }
rival-not-checked = 未检查。{ $reason }
no-rivals = { $is_undetermined ->
    [yes] 没有能够排除的原因。
   *[no] 没有其他需要排除的原因。
}
column-when = 时机
column-action = 措施
when-now = 立即处理
when-prevent = 预防
when-limit = 减小影响
column-undo = 回退方法
