gc-pause = GC
    .claim = { $who } 发生 GC 停顿
    .meaning = JVM 为回收垃圾暂停了所有线程，时间长到请求超时，或集群判定该进程已下线。
    .detected-by =
        回收耗时占了卡顿的大部分。到达安全点的耗时，以及 CPU 时间不足停顿时长四分之一的停顿，均不计入：
        调堆参数对它们没有用。ZGC 的分配阻塞计入。
    .remedy =
        取决于 GC 为什么耗时长。堆一直是满的，需要做堆转储或加内存；显式 GC 需要找到调用方；
        Evacuation Failure 需要加大预留空间。

gc-pause-why = { $times ->
    [1] GC 使 JVM 停顿 { $longest }。
   *[other] GC 使 JVM 停顿 { $times } 次，最长 { $longest }，累计 { $total }。
}
gc-pause-allocation = 线程等待回收器释放内存 { $times } 次，耗时 { $lengths }。
gc-pause-heap-stays-full = Full GC 之后堆占用仍至少有 { $percent }%：这些是存活数据，不是垃圾。
gc-pause-among-them = 其中包括：{ $kinds }。
gc-full-collections = { $count } 次 Full GC
gc-explicit = System.gc() 调用
gc-heap-dump = 堆转储
gc-metaspace = 元空间已满
gc-evacuation-failure = 至少 1 次 Evacuation Failure
gc-concurrent-failure = 并发回收未能及时完成
gc-humongous = 巨型对象分配
gc-pause-find-the-caller =
    找出是谁在调用 System.gc()。使用 G1 或 CMS 时，加上 -XX:+ExplicitGCInvokesConcurrent 可使这类调用开销很小。
    不要禁用它：直接内存靠它释放。
    .cost = 加参数需要重启
gc-pause-stop-dumping = 不要再对线上进程做堆转储或对象直方图统计。
    .cost = 无
gc-pause-histogram = 在它没有流量时，查看堆被什么占满：`jcmd PID GC.class_histogram`。
    .cost = 会再触发一次 Full GC，停顿时长与上述停顿相当
gc-pause-more-heap = 如果这些数据确实需要常驻，就加大 JVM 堆（-Xms 和 -Xmx）。
    .cost = 挤占 PageCache 的内存；超过容器的内存上限会被终止
gc-pause-mark-earlier = 让 G1 提前开始标记：调小 -XX:InitiatingHeapOccupancyPercent，并调大 -XX:G1ReservePercent。
    .cost = 并发标记占用更多 CPU
gc-pause-larger-regions = 把 -XX:G1HeapRegionSize 调到最大批次的两倍以上。JDK 17 及以前最大为 32m。
    .cost = Region 粒度变粗
no-gc-only-short = GC 实际回收耗时最长 { $longest }
no-gc-none-ran = 该时段 GC 没有实际执行回收

no-gc-other-times = 回收发生在其他时间
gc-pause-read-the-phases = 堆并没有不够用。查看所引停顿的详细信息，找出耗时的阶段。
    .cost = 无
gc-pause-sweep-earlier = 让 CMS 提前开始回收：调小 -XX:CMSInitiatingOccupancyFraction。
    .cost = 并发标记占用更多 CPU
gc-pause-back-to-back = 有几次 GC 接连发生，连续停顿最长达 { $longest }。
