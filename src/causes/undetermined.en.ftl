undetermined = undetermined
    .claim = { $who } shows trouble that these logs do not explain
    .meaning = Something was wrong, but these logs fit more than one cause. The finding lists the candidates.
    .detected-by = Errors, silences or complaints that no other cause accounts for.
    .remedy = Fetch the files listed as missing and run the diagnosis again.

undetermined-clue = { KNOWN($longest) ->
   *[yes] { $what } ({ TIMES($times) }, for up to { $longest }).
    [no] { $what } ({ TIMES($times) }).
}
clue-all-dropped = Every other broker was dropped then too, which points to the controller, the name server or the network.
undetermined-look-at-the-route =
    Look at the topic with `mqadmin topicRoute`. It has no route while all its brokers are down or read-only (`perm` 4).
    .cost = none
undetermined-look-at-the-client = Fetch the application's GC log and any broker's logs that are missing, and check the network between them.
    .cost = none
undetermined-sends-claim = Sends from { $who } failed, and these logs do not show why
clue-silence = It was paused
clue-cut-off = It could not reach its coordinator
clue-slow-put = Puts were slow outside the lock
clue-fell-behind = A leader dropped it from the in-sync replicas
clue-replication = Replication between it and its peers failed, at one end or on the network
clue-evicted = Its consumer was dropped from its group
undetermined-look-up-the-flush-mode =
    Look up flushDiskType in broker.conf. SYNC_FLUSH logs no slow flush, so suspect the disk; under ASYNC_FLUSH,
    suspect memory.
    .cost = none
clue-lock-held = Puts held the lock for long, and no slow flush was logged
clue-unreachable = Clients could not connect to it
undetermined-errors = { COUNT($attempts, "attempt") } from { $clients } failed with { $errors }.
undetermined-everywhere = They went to every broker at once, and no broker shows a cause.
undetermined-no-broker-named = These errors do not name a broker, and no broker shows a cause at that time.
undetermined-lock-held = These mean that one put held the lock for over a second, which load alone does not do.
undetermined-queue = The send queue held about { $size } requests: dozens mean stalled puts, hundreds overload.
undetermined-own-mistake = That is about the message or the producer, not about a broker.
undetermined-rejected =
    A broker answers so when a put has held the lock for over 1 s, when it is a slave, or when it has no free write buffer.
undetermined-rejected-without-a-stall = Its store shows no slow put, so it was a slave or had no free write buffer.
undetermined-disk-not-full =
    Its fullest disk was at { $percent }%, which is below the default limits. It may have been a slave, stopping, not
    the leader, or unable to write a queue or the index.
undetermined-read-the-error = Read the error in the application's log: it says what was wrong.
    .cost = none
undetermined-candidates = Candidates: { $causes }.
undetermined-look-at-metrics = Look at the host's own metrics for that time, and fetch any file listed as missing.
    .cost = none
undetermined-fetch-logs = Fetch this host's logs and GC log: only they can show which it was.
    .cost = none
undetermined-fetch-the-gc-log = Fetch this host's GC log: it shows whether GC caused this.
    .cost = none
undetermined-see-if-it-runs = Check on that host whether the process is running, and since when: `ps -eo lstart,args | grep java`.
    .cost = none
