### files.rs

file-warning = { $path }：{ $warning }
because-no-other-is-left = 这些日志里没有别的 Broker 可能是它
because-hosts-are-named-so = 其他主机也是这样按各自的 Broker 命名的
because-its-logs-end-then = 它的日志恰好在报错开始时中断
because-it-stalled-then = 这些发送失败时它正在卡顿
because-it-took-writes = 有消息发往它

### host_records.rs

record-of-no-host = 未使用：这是主机自身的记录，但没有该主机的日志。请把它和该主机的日志放在一起
