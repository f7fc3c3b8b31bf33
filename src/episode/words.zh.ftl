### downtime.rs

down-exactly = 停机 { $length }。
down-at-most = 停机至多 { $length }：最后一次有活动是在 { $last_seen }，{ $back } 时已恢复运行。
down-at-least = 最后一条日志在 { $last_seen }，{ $gone } 被发现已下线，此后至少停机 { $length }。
down-for-at-least = 至少停机 { $length }。
down-since-unknown = 没有日志显示它是何时停止的。
down-several-times = 停机 { $times } 次，总时长：{ $length }。
down-once-more = 之后它又停了一次。
down-not-back = 没有日志显示它已恢复。
down-at-the-end = 所选时段结束时它仍未恢复。
down-replaced = 它下次启动时已属于一个新集群，集群 ID 不同。
at-least = 至少 { $length }
at-most = 至多 { $length }
about = 约 { $length }

### scope.rs

peers-had-none = 同期 { $hosts } 没有这种情况。
