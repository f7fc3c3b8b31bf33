probe-filled =
    Forcing the file to disk took { $median } ms at the median and { $worst } ms at worst, in { COUNT($runs, "run") }.
probe-appended =
    { COUNT($runs, "flush", "flushes") } took { $median } ms at the median and { $worst } ms at worst. The longest
    append took { $append } ms.
probe-compare =
    These times mean little until you compare two disks. Save this with `-o FILE.json`, do the same on a healthy host,
    and `mqdoctor diff` the two.
probe-fill = Fill
probe-force = Force
probe-longest-append = Longest append
probe-flush = Flush
column-milliseconds = Milliseconds
column-min = Min
column-median = Median
column-mean = Mean
column-p90 = p90
column-run = Run
column-fill = Fill, ms
column-force = Force, ms
column-limit = Limit, ms
column-flushes-over = Flushes over
column-appends-over = Intervals with an append over
column-effect = If an append is over, the broker
limit-sheds = drops queued sends
limit-logs = logs the flush or put
limit-rejects = rejects new sends
