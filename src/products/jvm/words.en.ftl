gc-log = GC log
checked-gc-log = Long GC pauses and JVMs short of CPU, in the GC logs.
