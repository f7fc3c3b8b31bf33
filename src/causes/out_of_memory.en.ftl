out-of-memory = out of memory
    .claim = { $who } ran out of memory
    .meaning =
        A thread ended with OutOfMemoryError. The default scripts do not stop the JVM then, so it may go on running
        without the threads that it needs.
    .detected-by =
        `java.lang.OutOfMemoryError` in a server's log or standard output. A kill by the kernel is reported as a
        crash, with its reason if the kernel's log is there.
    .remedy = Restart the process, have it exit and dump its heap next time, and size the memory that the error names.

out-of-memory-why = It logged OutOfMemoryError, which ends the thread that gets it.
out-of-memory-collections = GC paused it { TIMES($times) }, for { $total } in all.
out-of-memory-ran-on = No restart follows, so it may still be running without threads that it needs.
out-of-memory-restart = Restart it, after any change to its limits.
    .cost = it is down until it has recovered
out-of-memory-exit =
    If a supervisor restarts it, add -XX:+ExitOnOutOfMemoryError and -XX:+HeapDumpOnOutOfMemoryError, with
    -XX:HeapDumpPath off the data disk.
    .cost = a dump as large as the heap, with messages and secrets in it; the exit counts as a crash
out-of-memory-more-heap = Give it more heap (-Xms and -Xmx), unless a heap dump shows a leak.
    .cost = takes memory from the page cache; over its container's limit, it is killed
out-of-memory-more-direct = Raise -XX:MaxDirectMemorySize. More heap does not help.
    .cost = takes memory from the page cache; over its container's limit, it is killed
out-of-memory-more-metaspace = Raise -XX:MaxMetaspaceSize. More heap does not help.
    .cost = a little more memory
out-of-memory-more-threads =
    Allow it more threads: TasksMax in its unit, the container's pids limit, or `ulimit -u`. More heap does not help.
    .cost = a stack for each thread
out-of-memory-more-mappings =
    If `wc -l /proc/PID/maps` is near `sysctl vm.max_map_count`, double that limit with `sysctl -w` and in
    /etc/sysctl.d. More heap does not help.
    .cost = a little kernel memory
out-of-memory-more-of-something =
    The error does not say which memory ran out. If the GC log shows a full heap, give it more (-Xms and -Xmx).
    .cost = takes memory from the page cache; over its container's limit, it is killed
