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
