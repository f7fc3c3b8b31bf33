effect-lock-held = { $puts } 次写入持锁 { $lengths }，阻塞了所有写入线程。
effect-jvm-stops = { $stops } 次 JVM 暂停（最长 { $longest }）是结果而非起因：JVM 在等那次写入，并不是在做 GC。
effect-old-session = 第一次重新启动失败，因为已退出进程的会话仍占用着它的 ID。会话过期后即自行恢复。
it-halted = 进程自行终止。
it-ended = 随后进程未经关闭流程就退出了。
it-was-stopped = 随后进程被正常停止。
starts-failed-too = 它还启动失败了 { $times } 次。
effect-expelled = { $times ->
    [1] 集群将它踢出，约 { $longest }没有它的心跳。
   *[other] 集群将它踢出 { $times } 次，最长约 { $longest }。
}
