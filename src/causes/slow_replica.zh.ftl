slow-replica = 副本慢
    .claim = { $who } 作为从节点拖慢了主节点
    .meaning = SYNC_MASTER 要等从节点收到消息后才响应。从节点或主从链路卡顿时，即使主节点正常，它的客户端也会超时。
    .detected-by =
        在主节点自身的卡顿之外，出现由 GroupTransferService 完成的慢写入，或主从传输超时。
        不采用 `Slave fall behind master`：4.x 即使根本没有从节点也会输出它。诊断结果记在副本名下。
    .remedy = 解决拖慢副本的问题，其自身日志往往会给出原因。改为异步复制可以免去等待，但主节点故障时，已发送成功的消息可能丢失。

slow-replica-why = { $master } 上的写入在等待该副本{ KNOWN($longest) ->
   *[yes] ，最长 { $longest }
    [no] {""}
    }，而主节点自身没有卡顿。
slow-replica-or-link = 其自身日志显示当时没有卡顿，问题指向主从之间的链路。
slow-replica-no-logs = 没有它在该时段的日志，所以可能是副本本身，也可能是到它的链路。
slow-replica-fix = 修复该副本或其链路；{ $master } 无需处理。
    .cost = 无
slow-replica-same-hardware = 从节点使用与主节点相同规格的磁盘和 CPU。
    .cost = 需要更多硬件
