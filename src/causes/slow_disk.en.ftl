slow-disk = slow disk
    .claim = { $who } has a slow disk
    .meaning =
        The device under the message store takes seconds for writes that should take milliseconds. A flush runs outside
        the put lock, so slow flushes alone fail no send; sends fail once a put needs a page that is being written out.
    .detected-by =
        RocketMQ: slow flushes outside garbage collections, PERF_COUNTER maxima, or under SYNC_FLUSH slow puts that wait
        for nothing else. Kafka logs almost no disk timings, so there it is several leaders dropping one follower
        whose session survives.
    .remedy =
        Measure the disk against a healthy peer's with `mqdoctor probe`, move traffic away, and replace the disk or the
        machine. First copy off the messages that have no other replica. Longer queue timeouts only change which error
        the clients get.

slow-disk-flushes = { COUNT($flushes, "flush", "flushes") } took { $lengths }.
slow-disk-synchronous =
    Under SYNC_FLUSH, puts waited for the disk in { COUNT($stalls, "stall") } of up to { $longest }.
slow-disk-dropped =
    { $leaders } dropped it from a partition's in-sync replicas { TIMES($times) }, although it stayed in the cluster.
slow-disk-or-link = Kafka does not time its disk, so a slow link between the brokers would look the same.
slow-disk-counters = PERF_COUNTER shows a flush of 200 ms or more in { COUNT($windows, "ten-second window") }.
slow-disk-dump = A thread dump shows the flush thread inside the system call.
slow-disk-probe = Run `mqdoctor probe { $store } -o disk.json` on it and on a healthy peer; `mqdoctor diff` both.
    .cost = disk load (20 writes of 1 GiB)
slow-disk-replace = If the disk is slow with nothing else using it, replace it or the machine.
    .cost = messages that have no other replica must be consumed or copied off first, or they are lost
no-slow-disk-no-wait = no put waited 500 ms for the disk
no-slow-disk-no-flush = no flush took 500 ms

no-slow-disk-other-times = the { COUNT($waits, "long wait") } on the disk came at other times
maybe-slow-disk-by-mode = puts were slow, and no line shows whether they wait for the disk (SYNC_FLUSH)
no-slow-disk-samples = no device in the host's samples took over { $longest }
