### contest.rs

rival-is-an-effect = its symptoms were only effects of these stalls
rival-small-part = it explains only { $part } of these { $total }
rival-large-part = it explains { $part } of these { $total }

### effects.rs

effect-lock-held = { COUNT($puts, "put") } held the lock for { $lengths }, blocking all writers.
effect-jvm-stops = The JVM stopped { TIMES($stops) } (max { $longest }) waiting for a put, not for GC.
effect-old-session = Its first start failed because the dead process's session still held its id. That clears by itself.
effect-master-waited = Its master { $master } waits for it on every send.
it-halted = It halted.
it-ended = The process then ended without a shutdown.
it-was-stopped = It was then shut down cleanly.
starts-failed-too = It also failed to start { TIMES($times) }.
effect-expelled = The cluster dropped it{ $times ->
    [one] {""}
   *[other] {" "}{ TIMES($times) }
}{ KNOWN($longest) ->
   *[yes] , for up to { $longest }.
    [no] {"."}
}

### errors.rs

error-retry-elsewhere =
    The message was not stored, so it is safe to send again. The Java client retries this code by itself only from
    5.3.0, and only for a synchronous send that does not choose a queue. A longer broker timeout does not fix the stall.
error-maybe-stored =
    The message may have been stored, so a retry can duplicate it. Find the cause on the broker that the first attempt
    went to.

error-timeout-clean-queue =
    The request waited in the send queue for longer than waitTimeMillsInSendQueue (200 ms) and was dropped. A queue of a
    few dozen means that puts stalled; hundreds mean that more arrived than the broker could take.
    .remedy = { error-retry-elsewhere }
error-pcbusy-clean-queue =
    One put had held the commit log's lock for longer than osPageCacheBusyTimeOutMills (1 s), so the broker emptied its
    send queue. Despite the name, the broker checks only the lock time, not the page cache.
    .remedy = { error-retry-elsewhere }
error-rejectrequest =
    The request was refused on arrival: a put had held the lock for over 1 s, or no transient buffer was free. From 5.0
    a slave answers a send with it too.
    .remedy = { error-retry-elsewhere }
error-pc-synchronized =
    A send thread found that another put had held the lock for over 1 s. Under DLedger it also means too many entries
    waiting for the quorum, or in 4.x that the quorum did not answer in time.
    .remedy =
        Brokers before 5.3.0 send it as code 1, which clients retry by themselves. The message was not stored, except
        under DLedger 4.x, where it may have been stored and a retry can duplicate it.
error-overload = The send queue was full (sendThreadPoolQueueCapacity, 10,000).
    .remedy = { error-retry-elsewhere }
error-service-not-available =
    The store refused the write. With any ratio at 0.85 or more, that disk is full. With lower ratios the broker is a
    slave, is shutting down, is not the DLedger leader or could not write a queue, whatever the text suggests.
    .remedy = The message was not stored. Read the ratios in the error before freeing any space.
error-create-mapped-file-failed = The next commit log file could not be created within 5 s.
    .remedy = The message was not stored. Check the store's disk.
error-flush-disk-timeout = Under SYNC_FLUSH, the flush took longer than syncFlushTimeout (5 s).
    .remedy = { error-stored }
error-flush-slave-timeout = The master stored the message, but its slave did not confirm it in time.
    .remedy = { error-stored }
error-slave-not-available = The master stored the message, but has no slave, or the slave is too far behind.
    .remedy = { error-stored }
error-timeout =
    No reply came within sendMsgTimeout (3 s). A timeout of only a few milliseconds is a retry that had no time left,
    and says nothing about the broker that it names.
    .remedy = { error-maybe-stored }
error-send-failed =
    The connection closed with the request in flight. Clients close it themselves after any timeout, so the broker may
    still have been running.
    .remedy = { error-maybe-stored }
error-connect-failed = No connection could be made, or no time was left to make one.
    .remedy = The message was not stored. Check that the broker is running.
error-not-leader-for-partition =
    The broker is running but no longer leads the partition. A short burst follows every change of leader.
    .remedy =
        Let the producer retry: with retries=0 each of these is a failed send. With acks=all the record may have been
        stored, so a retry without idempotence can duplicate it.
error-network-exception =
    The connection closed before the reply came. Up to 3.4 the client's own timeout gives the same error.
    .remedy = { error-maybe-stored }
error-request-timed-out = The leader waited too long for its followers, or the record ran out of time in the producer.
    .remedy = { error-maybe-stored }
error-not-enough-replicas =
    Fewer replicas were in sync than min.insync.replicas (in RocketMQ, inSyncReplicas or minInSyncReplicas) asks for. The
    leader that says so is healthy.
    .remedy = Look at the replicas that are missing. With AFTER_APPEND or under DLedger, the leader may have stored the record.
error-kafka-storage-error = The leader's log directory failed.
    .remedy = Let the producer retry. The broker's server.log has the I/O error.
error-no-route =
    `No route info of this topic`: the client knows no broker that takes writes for the topic. The topic is missing or
    read-only, its masters are down, or no name server answers.
    .remedy = The message was not sent. `mqadmin topicRoute` tells which it is.
error-no-name-server = The client was given no name server's address.
    .remedy = Set `namesrvAddr` or `NAMESRV_ADDR`.
error-unknown-topic = The broker that was asked does not have the topic. That is normal for a moment after it is created.
    .remedy = The message was not stored. Check the topic's name and that it exists in this cluster.
error-no-permission = An ACL refused the client, or the broker or the topic is set to take no writes.
    .remedy = The message was not stored. The text after `DESC:` says which.
error-system-error = RocketMQ's code 1, which stands for any exception in the broker. Up to 5.3.2 an ACL refusal is one.
    .remedy = Read the text after `DESC:`.
error-login = The broker did not accept the client's credentials.
    .remedy = The message was not stored. Correct the user and its secret.
error-not-authorized = The client is known, but no ACL allows this operation. The topic may not even exist.
    .remedy = The message was not stored. The broker's authorizer log names the right that is missing.
error-handshake = The client and the listener did not agree on TLS, on a certificate or on the SASL mechanism.
    .remedy = The message was not sent. The innermost exception says which.
error-message-illegal = The message is too large, has too many properties, is empty, or has a delay that is not allowed.
    .remedy = It was not stored, and sending it again does not help. The text after `DESC:` says which.
error-too-large = The message or its batch is over the limit of the producer, the topic or the broker.
    .remedy = It was not stored, and sending it again does not help.
error-flow-control = The broker limits the rate of these requests, or the number of timed messages that are due at once.
    .remedy = The message was not stored. Send it again later, or with another delivery time.
error-too-many-requests = The proxy's own queue was full, or it passed on a broker's refusal.
    .remedy = The message was not stored, and the client sends it again.
error-leader-not-available =
    The partition has no leader: an election is under way, or all its in-sync replicas are offline.
    .remedy = The record was not stored. Let the producer retry.
error-sequence = The broker's record of this idempotent producer has a gap, or has expired.
    .remedy = Look for a failover with lost records just before, or for a retention shorter than the producer's pauses.
error-fenced = Another producer took over this transactional id, or its transaction ran out of time.
    .remedy = Close this producer. Give each instance its own id, and end transactions within transaction.timeout.ms.
error-invalid = The broker does not accept the record or the topic's name, such as a record without a key for a compacted topic.
    .remedy = It was not stored. The exception says what is wrong.
error-other = A failed attempt whose line names no error that mqdoctor knows.
    .remedy = Read the line itself.

### turned_away.rs

turned-away-attempts = { COUNT($attempts, "attempt") }{ KNOWN($topics) ->
   *[yes] {" "}to send to { $topics }
    [no] {""}
} failed with { $errors }.
turned-away-by-brokers = In that time { $brokers } refused { $sources } { TIMES($times) }.
turned-away-after-change = It began just after a change on { $host } at { $time }: { $change }.
