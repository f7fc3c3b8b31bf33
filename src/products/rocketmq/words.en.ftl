### advice.rs

rocketmq-stop-writing = If sends are failing, make the broker read-only until it is fixed.
    .cost =
        the other masters get its load ({ $hosts } had no trouble then); sends fail for topics that only it has; ordered
        messages change queue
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
rocketmq-set-rewrites-the-file = { $cost }; all settings, even an auto-detected brokerIP1, are saved to broker.conf
rocketmq-set-back = the same command with `-v { $old }`
rocketmq-set-back-unknown = the same command with the old value, which `mqadmin getBrokerConfig` shows beforehand
rocketmq-stop-writing-if-not-alone =
    If sends are failing, make the broker read-only until it is fixed, but only if `mqadmin topicRoute` shows another
    healthy master for each of its topics.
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
    restart the broker, or from 4.9.2 run the same command with `addWritePerm`, which also makes read-only topics writable
rocketmq-count-voters = `mqadmin clusterList -n { $server }` shows which members of this broker's group run. Start the others.
    .cost = none

### answers.rs

happened-becomes-master = became master
happened-becomes-slave = became slave
happened-commit-log-deletion = { COUNT($count, "commit log deletion") }
rocketmq-collateral = a client that waits for one broker has no time to retry on another
rocketmq-stray-slave =
    The slave { $slave } has brokerName={ $its_name }, and so does not follow { $host }, which has { $name }.
rocketmq-unrouted-address = { $host } has brokerIP1={ $address }, which clients on other hosts usually cannot reach.
rocketmq-small-pool = { $host } has transientStorePoolSize={ $size }. With no free buffer it refuses every send; the default is 5.
rocketmq-effect-read-only =
    That stops writes to the broker. It refuses ordered topics at once, and clients stop sending to it at their next
    refresh of routes.
rocketmq-effect-empty-pool = The pool's buffers are only made at a start, so on a running broker no send finds one.

### group_advice.rs

rocketmq-consumer-progress =
    For the exact backlog, run `mqadmin consumerProgress -n { $server } -g { $group }`, and pass its output with the
    logs.
    .cost = none
rocketmq-speed-up-consumer =
    Find what slows the listener. If it cannot be faster, raise consumeThreadMin together with consumeThreadMax, or add
    instances, up to the number of queues.
    .cost =
        a restart of the application, and more load on whatever the listener calls; an orderly listener uses only one
        thread for each queue
rocketmq-find-consumers =
    See who is connected with `mqadmin consumerConnection -n { $server } -g { $group }`, and start the application again
    before fileReservedTime deletes what it has not read.
    .cost = it catches up at full speed, which loads whatever it calls
rocketmq-consumer-stacks =
    Find the listener's thread in `mqadmin consumerStatus -n { $server } -g { $group } -s`, and fix what it waits for or
    fails on. A restart alone delivers the same message again.
    .cost = the command writes a file for each member into the working directory
rocketmq-bound-the-listener = Give every call in the listener a timeout, and an orderly consumer a maxReconsumeTimes.
    .cost = that message becomes a dead letter, and later ones overtake it
rocketmq-fix-the-listener =
    Fix the listener, or what it calls. Then have this application process any messages in `%DLQ%{ $group }` before they
    expire.
    .cost =
        if a broker before 4.9.2 made that topic, it has to be made readable first; sent to their own topic again, they
        reach every group
rocketmq-find-unsteady-member =
    Read that member's own log and its host's for why it keeps restarting. Keep one consumer for the life of the
    process.
    .cost = none
rocketmq-one-subscription =
    See each member's subscription in the files that `mqadmin consumerStatus -n { $server } -g { $group }` writes, and
    give each distinct one a group of its own.
    .cost = a new group has no offsets, so it may read messages twice or skip some
rocketmq-distinct-instance-names =
    Confirm with `mqadmin consumerConnection -n { $server } -g { $group }`, and give each process an instanceName of its
    own.
    .cost = the applications have to be restarted
rocketmq-send-skipped-again = The broker no longer has these messages. Send them again from their source, if they matter.
    .cost = other groups on the topic get them twice
rocketmq-keep-files-longer =
    Alert on the group's backlog, and keep fileReservedTime above the longest time that it is offline.
    .cost = more disk; from 85% full, files are deleted even before they expire
rocketmq-reconcile-transactions =
    Compare the discarded messages with the application's database, and send again those whose transaction committed.
    From 4.5.2 those that ran out of checks are kept in the topic TRANS_CHECK_MAX_TIME_TOPIC, until its files expire.
    .cost = they arrive out of order, and twice if the application has already compensated for them
rocketmq-answer-checks =
    Have checkLocalTransaction answer from the database, and keep the producer group's name the same across releases.
    .cost = a query for each check
rocketmq-check-consume-enable =
    See the group's consumeEnable in `mqadmin getConsumerConfig -n { $server } -g { $group }` (from 4.9.2), then the
    topic's read permission and its ACL. Ask who blocked it before you allow it again.
    .cost =
        the group then reads its whole backlog; `updateSubGroup` resets the settings that you do not give it, and
        forbids broadcasting without `-d true`

### layouts.rs

bears-on-nothing = holds nothing that a diagnosis uses

### logs.rs

checked-store-log = Slow flushes and puts, disk space, replication and unclean stops, in store.log.
checked-watermark-log = Freezes and send queue backlog, in watermark.log.
checked-client-log = Failed attempts, in the client library's log.

### loss.rs

loss-replica-diverged = { $host }'s commit log no longer matches its master's.
loss-deleted-unread =
    { $host } had deleted at least { COUNT($messages, "message") } of { $topics } before group { $group } read them,
    unless someone set its offsets back.
loss-deleted-by-force = { $host } deleted { COUNT($files, "commit log file") } by force, whether or not every group had read them.
loss-flushes-failed = { $kept_taking ->
    [yes] Flushes on { $host } failed { TIMES($times) } while it went on acknowledging messages, which may exist only in its memory.
   *[no] Flushes on { $host } failed { TIMES($times) }, so what it had acknowledged may not have reached its disk.
    }
loss-file-ignored =
    { $host } started without a commit log file whose size is not mappedFileSizeCommitLog, so the messages in it cannot
    be read.
loss-cut-back =
    { $host } was replaced as master, and on its return cut the last { $bytes } off its commit log. It may have
    acknowledged those messages.
loss-failover-unseen = { KNOWN($successor) ->
   *[yes] { $successor }
    [no] Another broker
} took over from { $host }, and lacks whatever it had not yet copied. No log shows how much that was.
loss-crash-with-pool =
    { $host } crashed with the transient store pool on, which holds acknowledged messages outside the page cache.
loss-crash-before-flush = Unflushed messages were lost if { $host }'s machine went down, but not if only its process died.

### programs.rs

fetch-rocketmq-server = ~/logs/rocketmqlogs and /dev/shm/*mq*_gc*
fetch-rocketmq-client = ~/logs/rocketmqlogs/rocketmq_client.log and the application's log

## What follows "No store.log from mq-1, so".

without-store-log = the disk cannot be judged. Fetch it from ~/logs/rocketmqlogs (older parts: otherdays)
without-rocketmq-gc-log = a GC pause and a freeze look the same. Fetch /dev/shm/*mq*_gc* before a reboot deletes it
without-watermark-log = freezes and queueing cannot be seen. It is in ~/logs/rocketmqlogs
without-stats-log = the load of each topic is not known. It is in ~/logs/rocketmqlogs

### rejection_advice.rs

rocketmq-topic-route =
    Confirm with `mqadmin topicRoute -n { $server } -t { $topic }`. Then correct the name in the application, or, only if
    there is no route, create the topic with `mqadmin updateTopic -n { $server } -c { $cluster } -t { $topic }`.
    .cost = a topic created under a misspelt name hides the mistake, and one that exists would be reset to 8 queues
rocketmq-check-plain-acl =
    Compare the application's access key with its account in conf/plain_acl.yml, on every broker. Correct the
    application's keys, or that account's topicPerms if it should have access.
    .cost = the application has to be restarted for new keys; the brokers read the file again by themselves
rocketmq-list-acls =
    As an administrator, confirm with `mqadmin listAcl -n { $server } -c { $cluster }`, or before 5.3 in
    conf/plain_acl.yml. Correct the application's keys, or grant the right if it should have access.
    .cost = the application has to be restarted for new keys
rocketmq-match-tls =
    Compare tls.server.mode on the broker's command line with the client's useTLS, and make the client agree. If it is
    not set, the broker takes both: then check the certificates and the port.
    .cost = the application has to be restarted
rocketmq-check-name-server =
    From the application's host, confirm with `mqadmin clusterList -n { $server }`, and compare that address with the
    application's namesrvAddr or NAMESRV_ADDR.
    .cost = none
rocketmq-check-broker-ip =
    `mqadmin clusterList -n { $server }` shows the address that the broker gives out. Try it from the application's host,
    and set brokerIP1 to one that its clients can reach.
    .cost = that broker has to be restarted
rocketmq-check-size =
    See maxMessageSize in `mqadmin getBrokerConfig -n { $server } -c { $cluster }`. Send less, or raise it both in every
    broker.conf and in the producer. A request over 16 MiB is still refused.
    .cost =
        the brokers have to be restarted, as some buffers keep the old size; a large put holds the lock that all writers
        need for longer
rocketmq-check-flow-limit =
    If these are timed messages, too many are due at once: see timerCongestNumEachSlot in `mqadmin getBrokerConfig -n
    { $server } -c { $cluster }`, and spread their delivery times. A hosted service has quotas of its own.
    .cost = they arrive later
rocketmq-count-slaves =
    `mqadmin clusterList -n { $server }` shows whether this master has a slave. Start one, or make it an ASYNC_MASTER.
    .cost = an asynchronous master acknowledges messages that only it holds, and loses them if it fails

### story.rs

story-took-over = { KNOWN($delay) ->
   *[yes] { $host } took over as master, { $delay } later
    [no] { $host } took over as master
    }
story-took-over-at-once = { $host } took over as master within a second or two
story-master-stalled = stalled as the master
story-back-as-slave = was a slave from then on
