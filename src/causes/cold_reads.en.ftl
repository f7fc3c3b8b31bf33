cold-reads = cold reads
    .claim = { $who } stalled while serving old messages
    .meaning =
        A consumer read messages that had left the page cache. Those reads compete with writes for the disk, and push
        the pages that writers need out of memory.
    .detected-by =
        Stalls of the store while the bytes read are at least three times their usual level, and a group's
        GROUP_GET_FALL_SIZE is over 1 GiB. A figure that repeats unchanged is stale.
    .remedy = Slow down the consumer that is catching up, or let it read from a slave.

cold-reads-why =
    { $group } was reading { $behind } behind the end of the log, and reads rose from { $usual } to { $reads } a second.
cold-reads-stalls = In that time the store stalled for { $lengths }.
cold-reads-slow-down = Slow down the consumer { $group } until it has caught up.
    .cost = it stays behind for longer
