out-of-memory = 内存溢出
    .claim = { $who } 内存溢出
    .meaning =
        有线程因 OutOfMemoryError 退出。自带的启动脚本此时不会停止 JVM，所以进程可能在缺少必要线程的情况下继续运行。
    .detected-by = 服务端日志或标准输出中出现 `java.lang.OutOfMemoryError`。被内核杀掉按崩溃报告，有内核日志时会给出原因。
    .remedy = 重启进程，配置成下次溢出时退出并转储堆，再调整错误所指的那部分内存的大小。

out-of-memory-why = 日志中出现 OutOfMemoryError，遇到它的线程会退出。
out-of-memory-collections = GC 使它停顿 { $times } 次，累计 { $total }。
out-of-memory-ran-on = 此后没有重启，进程可能仍在缺少必要线程的情况下运行。
out-of-memory-restart = 调整完上限后，重启该进程。
    .cost = 恢复完成之前不可用
out-of-memory-exit =
    如果有守护程序负责重启它，加上 -XX:+ExitOnOutOfMemoryError 和 -XX:+HeapDumpOnOutOfMemoryError，
    并把 -XX:HeapDumpPath 指向数据盘以外的位置。
    .cost = 转储文件和堆一样大，其中含有消息和密钥；这种退出等同于崩溃
out-of-memory-more-heap = 除非堆转储显示有泄漏，否则加大堆（-Xms 和 -Xmx）。
    .cost = 挤占 PageCache 的内存；超过容器的内存上限会被终止
out-of-memory-more-direct = 调大 -XX:MaxDirectMemorySize。加大堆没有用。
    .cost = 挤占 PageCache 的内存；超过容器的内存上限会被终止
out-of-memory-more-metaspace = 调大 -XX:MaxMetaspaceSize。加大堆没有用。
    .cost = 多占用少量内存
out-of-memory-more-threads = 放宽线程数上限：unit 文件中的 TasksMax、容器的 pids 上限或 `ulimit -u`。加大堆没有用。
    .cost = 每个线程占用一个栈
out-of-memory-more-mappings =
    如果 `wc -l /proc/PID/maps` 接近 `sysctl vm.max_map_count`，用 `sysctl -w` 把该上限加倍，并写入 /etc/sysctl.d。
    加大堆没有用。
    .cost = 占用少量内核内存
out-of-memory-more-of-something = 错误没有说明是哪种内存耗尽。如果 GC 日志显示堆已满，就加大堆（-Xms 和 -Xmx）。
    .cost = 挤占 PageCache 的内存；超过容器的内存上限会被终止
