rocketmq-stop-writing = If sends are failing, make the broker read-only until it is fixed.
    .cost =
        the other masters get its load ({ $hosts } had no trouble then); sends fail for a topic that only it has,
        and ordered messages change queue
rocketmq-stop-writing-to-memory =
    If flushes still fail, make the broker read-only, and let its consumers catch up before you restart it or its
    machine.
    .cost = sends fail unless another master has queues of their topic
rocketmq-pool =
    If nothing else helps and it runs with ASYNC_FLUSH, put transientStorePoolEnable=true in broker.conf, so that puts
    no longer wait for pages. -XX:MaxDirectMemorySize and the container's limit must first allow over 5 GiB beside the
    heap, or the broker does not start. Never set it on the running broker: every send would fail.
    .cost =
        5 GiB of locked memory; messages reach consumers and slaves up to 200 ms later; a crash of the process loses
        acknowledged messages
rocketmq-flush-asynchronously =
    If you must keep the disk, put flushDiskType=ASYNC_FLUSH in broker.conf, so that puts no longer wait for it.
    .cost = a host failure loses acknowledged messages that were not yet flushed
rocketmq-warm-files = Have each new commit log file touched and locked in memory before it is used.
    .cost = a burst of writes the size of each file, and two files' worth of locked memory (`ulimit -l`)
rocketmq-time-allocation =
    Look at `create mappedFile spent time` and `warm-up done` in store.log, and at the free space and fragmentation of
    that file system.
    .cost = none
rocketmq-stop-warming = Stop warming new files, so that each is ready at once.
    .cost = the first write to each page faults it in, inside the lock; files that are locked in memory now stay so
rocketmq-own-disk =
    Put the commit log on a faster disk of its own. Copy all its files there while the broker is stopped.
    .cost = more hardware, and downtime; a broker that starts without those files deletes its consume queues
rocketmq-delete-later = { KNOWN($hour) ->
       *[yes] Move deleteWhen (now { $hour }) to an hour with little traffic, as two digits in the JVM's own zone.
        [no] Move deleteWhen to an hour with little traffic, as two digits in the JVM's own zone.
    }
    .cost = the next deletion may come up to a day later, so the disk needs room for that
rocketmq-delete-slowly = Wait a second between two deletions.
    .cost = space is freed more slowly, and a full disk may be noticed 10 s later
rocketmq-read-from-slave =
    If it has a slave, let that serve the reads which are over 40% of memory behind. Run this with the slave's address
    first, or those reads fail.
    .cost = loads the slave, which under SYNC_MASTER slows sends
rocketmq-limit-size =
    Give such topics brokers of their own, or limit the size in the producer with setMaxMessageSize. Do not lower the
    broker's maxMessageSize: delayed and retried messages above it would be stuck or dropped.
    .cost = more machines, or larger messages are refused
rocketmq-wait-longer = For short bursts only, let requests wait longer in the send queue.
    .cost = every request in a burst waits longer, and has less time left for a retry
rocketmq-shorten-retention = Alert at 75% use. If messages filled the disk, keep them for fewer hours{ KNOWN($hours) ->
       *[yes] {" "}than { $hours }
        [no] {""}
    }, once `mqadmin consumerProgress` shows no group that far behind.
    .cost = older messages of every topic are deleted for good, unread and delayed ones too
rocketmq-drain-before-stopping =
    If each of its topics has queues on another master, make the broker read-only 40 s before you stop it.
    .cost = slower roll-outs; ordered messages change queue
rocketmq-set = mqadmin updateBrokerConfig -n { $server } -b { $address } -k { $key } -v { $value }
rocketmq-set-rewrites-the-file =
    { $cost }; it also saves all settings to broker.conf, even a detected brokerIP1
rocketmq-set-back = the same command with `-v { $old }`
rocketmq-set-back-unknown = the same command with the old value, which `mqadmin getBrokerConfig` shows beforehand
rocketmq-stop-writing-if-not-alone =
    If sends are failing, and only if `mqadmin topicRoute` shows another healthy master for each of its topics, make the
    broker read-only until it is fixed.
    .cost = these logs show no other master, and without one every send fails; ordered messages change queue
rocketmq-go-asynchronous = If sends are failing and the slave cannot be fixed soon, run { $master } as ASYNC_MASTER.
    .cost = a failure of the master then loses acknowledged messages that the slave has not yet got
rocketmq-go-synchronous = the same command with `-v SYNC_MASTER`, once the slave has caught up
rocketmq-make-room =
    Get the store's disk below diskMaxUsedSpaceRatio (75% by default). Above it, expired files are deleted at any hour,
    whatever deleteWhen says.
    .cost = more disk, or a shorter fileReservedTime, which deletes messages whether or not they were read
rocketmq-wipe = mqadmin wipeWritePerm -n { $server } -b { $name }
rocketmq-wipe-undo =
    its next start does that, or from 4.9.2 the same command with `addWritePerm`, which opens read-only topics too
rocketmq-count-voters = `mqadmin clusterList -n { $server }` shows which members of this broker's group run. Start the others.
    .cost = none
