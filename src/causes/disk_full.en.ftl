disk-full = full disk
    .claim = { $who } ran out of disk space
    .meaning =
        RocketMQ refuses writes once the store's file system is 90% full, until it is back under 85% (under 90% from
        4.7.1 to 4.9.8). Kafka writes until the disk has no space, then takes the directory offline and halts if it was
        the last.
    .detected-by =
        `mark disk full`, `No space left on device`, or refusals that quote a ratio of 0.85 or more. The reclaim
        lines at 75% are routine, and a ratio of -1.0 only means that a path is missing.
    .remedy = Free space or grow the volume, and alert well before the limit. A shorter retention deletes unread messages too.

disk-full-marked = The store's disk reached { $percent }%, and the broker refused writes for { $length }.
disk-nearly-full = { $who } was so low on disk space that it deleted files by force
disk-full-deleted-early =
    Its disk passed the limit for forced cleaning (85% by default), and { COUNT($files, "commit log file") } had to be
    deleted, expired or not.
disk-full-no-space = Writes failed: no space was left.
disk-full-quoted =
    Its refusals say that a disk of its store was { $percent }% full. It refuses from 90% until it is back under 85%
    (under 90% from 4.7.1 to 4.9.8).
disk-full-free-space = Free space on that file system or grow it. Do not delete the broker's own files by hand.
    .cost = none, if something else filled it
