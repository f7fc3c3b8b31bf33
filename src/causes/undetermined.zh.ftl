undetermined = 原因未定
    .claim = { $who } 出现异常，现有日志看不出原因
    .meaning = 确实出了问题，但现有日志符合不止一种原因。诊断结果会列出候选原因。
    .detected-by = 存在其他原因都解释不了的错误、静默或异常日志。
    .remedy = 补齐列为缺失的文件，再重新诊断。

undetermined-clue = { KNOWN($longest) ->
   *[yes] { $what }（{ $times } 次，最长 { $longest }）。
    [no] { $what }（{ $times } 次）。
}
clue-all-dropped = 当时其他 Broker 也全部被剔除，问题更可能在 Controller、NameServer 或网络。
undetermined-look-at-the-route = 用 `mqadmin topicRoute` 查看该 Topic。它的所有 Broker 都停机或只读（`perm` 为 4）时，就没有可用的路由。
    .cost = 无
undetermined-look-at-the-client = 收集该应用的 GC 日志和缺少的 Broker 日志，并检查两者之间的网络。
    .cost = 无
undetermined-sends-claim = { $who } 有发送失败，这些日志看不出原因
clue-silence = 进程停滞
clue-cut-off = 它连不上协调服务
clue-slow-put = 写入在锁外耗时过长
clue-fell-behind = 它被 Leader 移出 ISR
clue-replication = 它与其他节点之间的复制中断，问题在某一端或网络上
clue-evicted = 其消费者被移出消费组
undetermined-look-up-the-flush-mode = 查看 broker.conf 中的 flushDiskType。SYNC_FLUSH 不记录慢刷盘，应怀疑磁盘；ASYNC_FLUSH 则应怀疑内存。
    .cost = 无
clue-lock-held = 写入长时间持锁，日志中没有慢刷盘
clue-unreachable = 客户端连不上它
undetermined-errors = { $clients } 有 { $attempts } 次发送尝试失败，错误为 { $errors }。
undetermined-everywhere = 这些失败同时涉及所有 Broker，而各 Broker 上都看不出原因。
undetermined-no-broker-named = 这些错误没有指明 Broker，当时各 Broker 上也看不出原因。
undetermined-lock-held = 这些错误说明某次写入持锁超过一秒，单凭负载不会如此。
undetermined-queue = 发送队列中约有 { $size } 个请求：几十个说明写入卡顿，几百个说明过载。
undetermined-own-mistake = 这是消息或生产者的问题，与 Broker 无关。
undetermined-rejected = 这说明某次写入持锁超过一秒，或该 Broker 当时是从节点，或其写缓冲区已全部用完。
undetermined-rejected-without-a-stall = 其存储没有慢写入，所以它当时要么是从节点，要么没有空闲的写缓冲区。
undetermined-disk-not-full =
    其最满的磁盘使用率为 { $percent }%，低于默认阈值。它当时可能是从节点、正在停止、不是 Leader，或无法写入队列或索引。
undetermined-read-the-error = 查看应用日志中的错误，里面写明了问题所在。
    .cost = 无
undetermined-candidates = 候选原因：{ $causes }。
undetermined-look-at-metrics = 查看该主机当时的监控指标，并补齐列为缺失的文件。
    .cost = 无
undetermined-fetch-logs = 收集该主机的日志（包括 GC 日志）：只有靠它们才能区分这些候选原因。
    .cost = 无
undetermined-fetch-the-gc-log = 收集该主机的 GC 日志：它能说明问题是否由 GC 引起。
    .cost = 无
undetermined-see-if-it-runs = 在该主机上确认进程是否在运行、何时启动：`ps -eo lstart,args | grep java`。
    .cost = 无
