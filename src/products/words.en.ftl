# For the lines that a parser reads and that have no entry in the catalogue.
event-meaning = { $kind ->
    [slow-flush] Writing the commit log to the disk took this long. The disk was slow, or the JVM was paused.
    [slow-commit] Moving messages from the write buffer to the page cache took this long.
    [put-in-lock] One put held the lock that all writers need for this long, so every other put waited.
    [slow-put] A put took this long in all, waiting for the lock, the disk or a replica.
    [wait-timeout] A synchronous put gave up waiting for the disk or a replica. The message may still be stored.
    [put-latency] How long the puts of one minute took. Counts in the columns from 200 ms on are stalls.
    [counter-window] How long flushes or writes took over a few seconds. Its maximum shows a stall.
    [send-queue] How many sends wait for a thread, and how long the oldest has. From 200 ms on they are refused.
    [statistic] One minute of traffic. It is logged every minute and is no sign of trouble.
    [group] Something about a consumer group or a transaction. Only a pattern of such lines is a sign of trouble.
    [listing] How far consumer groups were behind when the command was run.
    [replica-lag] How far the best slave is behind. A 4.x master without a slave prints the length of its whole log.
    [store-rate] The broker's puts a second. It is logged every minute and is no sign of trouble.
    [thread-dump] The broker refused sends as busy, and wrote down what each of its threads was doing.
    [file-warmed] A new commit log file was written through once, as `warmMapedFileEnable` asks. That loads the disk.
    [file-deleted] An old commit log file was deleted. That is routine, but can stall a slow disk.
    [disk-ok] The disk has room again, and the broker takes writes.
    [resource-failure] The process ran out of memory, file descriptors or disk space, or its storage failed.
    [starting] A server is starting.
    [started] A server has finished starting.
    [stopping] A server was told to stop, and is shutting down cleanly.
    [previous-stop] At its start, a server says whether its last run ended cleanly.
    [start-failed] A server could not start. The reason is in the lines just before.
    [setting-changed] A setting was changed while the server ran.
    [role-change] A broker became a master or a slave.
    [isr-shrink] A leader dropped a follower that had not caught up. Either of the two may be the slow one.
    [isr-update] The in-sync replicas of a partition changed.
    [leader-elected] A broker became the leader of a partition.
    [truncation] A replica truncated its log to match the leader's.
    [rebalance] A consumer joined its group, at its start or after a rebalance.
    [unreachable] A connection to a broker failed or timed out. That broker's own log says why.
    [client-error] A send failed. The logs of the broker that it went to say why.
    [commit-failed] A consumer could not save its position. What it read since the last commit may be delivered again.
    [poll-timeout] A consumer took too long between two polls, and left its group.
    [consumer-evicted] A consumer was removed from its group because its heartbeats did not arrive.
    [slow-sync] Writing a log segment to the disk took this long. The disk was slow, or the JVM was paused.
    [request-overdue] A request timed out long after it should have, so the thread that watches it was not running.
    [rejection] A client was refused or throttled. The line gives the reason.
    [short-of-space] The disk is full enough that expired files are deleted at once.
    [deleting-by-force] The disk is so full that old files are deleted even before they expire.
    [flush-failed] Writing the commit log to the disk failed.
    [membership] The controller saw brokers join or leave the cluster.
    [broker-unregistered] A name server took a broker out of its routes.
    [broker-disconnected] A broker's connection to a name server closed, and its routes were removed.
    [coordinator-unreachable] A server could not reach ZooKeeper, a controller or a name server.
    [store-truncation] A slave was told to truncate its commit log.
    [fencing-failed] The controller could not record that it had fenced a broker.
   *[other] A diagnosis uses this line. What it shows depends on the rest of the log: give that to `mqdoctor diagnose`.
}
