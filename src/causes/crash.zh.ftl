crash = 崩溃
    .claim = { $who } 发生崩溃
    .meaning =
        进程未走关闭流程就退出了：kill -9、内核 OOM killer、JVM 崩溃或整机宕机。这四种情况在 Broker 日志里看起来一样。
    .detected-by =
        下次启动时报告上次为非正常退出；或日志文件中没有关闭过程就直接接上了这次启动；
        或日志恰好在主机杀掉某个 JVM 时、或在其他节点或 NameServer 与它失联时中断。单个客户端被拒、日志仅仅是到此结束、
        Kafka 对空目录做恢复，均不计入。
    .remedy = 在内核日志和进程管理器的日志中查是谁杀掉了它。把它们连同 hs_err 文件或 `kubectl describe pod` 的输出放进该主机的目录，mqdoctor 会读取。

crash-recovered = { $times ->
    [1] 进程异常退出，重启时执行了存储恢复。
   *[other] 进程异常退出，重启时执行了存储恢复（{ $times } 次）。
}
crash-log-breaks-off = { $times ->
    [1] 其日志突然中断，没有任何关闭迹象。
   *[other] 其日志突然中断，没有任何关闭迹象（{ $times } 次）。
}
crash-killed = 启动脚本所在的 shell 显示它被 SIGKILL 终止，内核 OOM killer 发的正是这个信号。
crash-did-not-unregister = 它没有注销，与 NameServer 的连接就断开了，随后开始拒绝连接。
crash-lost-later = 其日志结束一段时间后，其他节点才与它失联。
crash-peers-refused = 其他 Broker 再也连不上它。
crash-or-stop = 没有它最后的日志，也可能是正常停机。
crash-likely = { $who } 疑似崩溃
crash-went-down = { $who } 停止了运行
crash-find-the-killer =
    查明进程为何退出：用 `journalctl -k` 查 OOM killer，再看进程管理器或 Kubernetes 的事件、
    hs_err 文件和主机的 uptime。
    .cost = 无
crash-start-it = 确认它是否在运行，若没有则启动它。
    .cost = 恢复过程可能需要数分钟
crash-stop-gently = 用 SIGTERM 停止进程并留出几分钟宽限期，容器内存要在堆之外留有余量。
    .cost = 发布变慢
no-crash-shut-down = 它走完了关闭流程
no-crash-announced = 它事先向集群通告了停机
no-crash-ran-on = 全程都是同一个进程在运行

maybe-crash-unseen = 这些文件都没有记录那次运行是如何结束的
maybe-crash = 同期它还停过机，且没有关闭迹象
