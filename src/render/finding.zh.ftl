confidence-high = 置信度高
confidence-medium = 置信度中等
confidence-low = 置信度低
rival = { $cause }：{ $reason }。
sends-all-saved = 所有发送经重试均已成功。
sends-none-failed = 应用日志中没有最终失败的发送。
sends-failed = 最终失败的发送有 { $failed } 次。
sends-failed-and-saved = 最终失败的发送有 { $failed } 次，另有 { $saved } 次发送经重试成功。
sends-unknown = 从这些日志看不出有多少次发送最终失败。
sends-possibly-stored = { $attempts } 次尝试没有收到响应，但消息仍可能已经存储，如果重发就会重复。
client-impact = { KNOWN($length) ->
   *[yes] { $host }：{ $troubles }，历时 { $length }。
    [no] { $host }：{ $troubles }。
}
client-attempts = { $count } 次发送错误
client-commits = { $count } 次位点提交失败
client-rebalances = { $count } 次重平衡
client-connections = 有错误或警告
status-and-reason = { $status }。{ $reason }
status-confirmed = 已证实
status-possible = 有可能
status-none-seen = 未发现
unknown = 未知
files-read = 已读取 { $files } 个文件，共 { $bytes }。
files-read-and-skipped = 已读取 { $files } 个文件，共 { $bytes }；跳过 { $skipped } 个（原因见 --format json）。
