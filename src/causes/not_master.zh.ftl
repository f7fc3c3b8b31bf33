not-master = 非主节点
    .claim = { $who } 因不是主节点而拒绝了发送请求
    .meaning = 从节点会拒绝所有发送请求。主从切换后，客户端仍会发往旧的主节点，直到下次刷新路由，最长 30 s。
    .detected-by = Broker 返回 REJECTREQUEST 或错误码 14，且其自身日志显示它当时是从节点。
    .remedy = 会自行恢复。如果不是人为切换的，查明角色为何变化。

not-master-why = 其自身日志显示，拒绝这 { $attempts } 次尝试时它是从节点。客户端最长会沿用旧路由 30 s。
not-master-demoted = 它被切换为从节点，此前没有卡顿或停机。在客户端刷新路由之前（最长 30 秒），它会拒绝发送。
not-master-demoted-claim = { $who } 不再是主节点
not-master-check =
    如果不是人为切换的，到 Controller 或其他节点的日志中查切换原因。如果持续超过一分钟，检查客户端能否连上 NameServer。
    .cost = 无
