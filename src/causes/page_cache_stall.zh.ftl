page-cache-stall = PageCache 卡顿
    .claim = { $who } 发生 PageCache 卡顿
    .meaning =
        刷盘很快，但在持有写入锁期间，把消息拷贝到内存映射的 CommitLog 时发生了阻塞。常见原因是内存回收、脏页限流、
        大页内存规整和 swap。
    .detected-by =
        出现锁内耗时日志，且同期没有慢刷盘、GC 或进程冻结。不足 500 ms 的卡顿不会留下这种日志，表现为：
        在 PAGECACHERT 直方图有 200 ms 及以上写入的那几分钟里，Broker 返回繁忙。
    .remedy =
        检查主机的内存压力，给 PageCache 留足空间。文件预热或 TransientStorePool 能把缺页移到锁外，但各有代价。
        后者需要重启，-XX:MaxDirectMemorySize 要大于 5 GiB，且崩溃时会丢消息。

page-cache-stall-likely = { $who } 疑似发生 PageCache 卡顿
page-cache-stall-why = { $puts } 次写入持锁 { $lengths }，当时没有慢刷盘。
page-cache-stall-short =
    未见负载激增，但在出现 200 ms 及以上写入的那几分钟里有请求被丢弃。这么短的卡顿不会记入日志，
    所以磁盘短暂变慢时表现也一样。
page-cache-stall-dump = 线程转储显示有发送线程正处于内存拷贝中。
no-page-cache-stall = 没有写入持锁达到 500 ms
page-cache-stall-check-memory = 检查这些时刻的内存压力：`sar -B`（pgscand、majflt）、`sar -W`，以及容器的内存上限。
    .cost = 无
