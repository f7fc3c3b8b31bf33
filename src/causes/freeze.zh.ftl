freeze = 进程冻结
    .claim = { $who } 发生进程冻结
    .meaning =
        整个进程停止不动，却不是在做 GC：虚拟机被暂停或迁移、发生 swap、触及 CPU 配额、收到 SIGSTOP，
        或 JVM 在等某个线程或等自己的日志文件。
    .detected-by =
        每秒一条的水位日志出现空档，或 Kafka 的超时延迟触发；同时 GC 日志覆盖这些时段且显示没有回收，期间也没有慢刷盘。
        也可以直接看 GC 日志：实际耗时远大于 CPU 时间，或长时间等待安全点。若还有另一个线程同时静默，或客户端出现超时，
        即可确定。
    .remedy = 要查的是主机而不是堆：steal 时间、swap、CPU 限流和虚拟化平台的事件。Broker 的日志无法判断是哪一种；`sar`、`vmstat` 和 cpu.stat 可以，mqdoctor 会读取它们。

freeze-starved = GC 停顿持续 { $length }，却只用了 { $cpu } 的 CPU 时间：JVM 是在等待，而不是在回收（{ $times } 次）。
freeze-safepoint = JVM 等待某个线程到达安全点，最长 { $length }，这不属于垃圾回收（{ $times } 次）。
freeze-or-disk = 等待慢盘的线程也会造成同样的现象。如果是 RocketMQ Broker，有 store.log 才能区分。
freeze-other-stop = JVM 在没有 GC 的情况下暂停，最长 { $length }（{ $times } 次）。
freeze-no-pulse = 每秒一条的水位日志中断 { $times } 次，最长 { $longest }，且没有对应的 GC。
freeze-late-timers = 其自身的定时器显示进程停滞 { $times } 次，最长 { $longest }，且没有对应的 GC。
freeze-flush-thread = 刷盘线程也同时静默，但并没有慢刷盘。
freeze-expelled = 集群与它失联 { $length }。期间它没有重启，没有 GC，也没有报告其他节点异常。
freeze-log-safepoints = 记录是哪个操作卡住了 JVM：从 JDK 9 起用 -Xlog:safepoint，之前用 -XX:+PrintSafepointStatistics。
    .cost = 无
freeze-check-the-host =
    检查主机在这些时刻的状况：steal 和 swap（`sar -u -W`）、CPU 限流（`cpu.stat`）、快照或迁移。不要去调堆参数。
    .cost = 无
freeze-own-cores = 给它独占的 CPU 核和内存，不用 swap，不设 CPU 配额，GC 日志不要放在数据盘上。
    .cost = 每台主机能承载的业务变少
no-freeze-only-name-server = 除等待 NameServer 的时间外，水位日志一直在输出
no-freeze-steady-pulse = 水位日志在这些时刻没有中断
no-freeze-kept-logging = 它一直在输出日志，定时器也按时触发

