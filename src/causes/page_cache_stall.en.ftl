page-cache-stall = page cache stall
    .claim = { $who } stalled in the page cache
    .meaning =
        Copying a message into the mapped commit log blocked while the put lock was held, although flushes were quick.
        The usual reasons are memory reclaim, dirty-page throttling, huge page compaction and swapping.
    .detected-by =
        In-lock lines with no slow flush, collection or freeze across them. Stalls under 500 ms leave no such line, and
        show as busy replies in minutes whose PAGECACHERT histogram has puts of 200 ms and more.
    .remedy =
        Look at memory pressure on the host and leave the page cache room. Pre-touching files or the transient store
        pool take the page fault out of the lock, each at a cost. The pool needs a restart and an
        -XX:MaxDirectMemorySize of over 5 GiB, and loses messages in a crash.

page-cache-stall-likely = { $who } stalled, probably in the page cache
page-cache-stall-why = { COUNT($puts, "put") } held the lock for { $lengths }, with no slow flush at those times.
page-cache-stall-short =
    Requests were dropped in the minutes with puts of 200 ms or more, and the logs show no traffic spike. Stalls this
    short are not logged, so a disk that is only briefly slow would look the same.
page-cache-stall-dump = A thread dump shows a send thread inside the memory copy.
no-page-cache-stall = no put held the lock for 500 ms
page-cache-stall-check-memory =
    Check memory pressure at those times: `sar -B` (pgscand, majflt), `sar -W`, and the container's memory limit.
    .cost = none
