confidence-high = 置信度高
confidence-medium = 置信度中等
confidence-low = 置信度低
rival = { $cause }：{ $reason }。
sends-none-failed = 应用日志中没有最终失败的发送。
sends-failed = { $failed } 条消息最终发送失败。
sends-failed-and-saved = { $failed } 条消息最终发送失败；另有 { $saved } 条在重试之后没有再报错。
sends-unknown = 从这些日志看不出有多少次发送最终失败。
sends-possibly-stored = 有 { $attempts } 次尝试虽然报错，消息却可能已存储，重发可能产生重复。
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
