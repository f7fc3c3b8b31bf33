gc-log = GC 日志
checked-gc-log = GC 日志：长时间 GC、JVM 得不到 CPU。
