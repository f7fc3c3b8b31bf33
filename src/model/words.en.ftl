### advice.rs

action-order = { $text }{ KNOWN($command) ->
   *[yes] {" "}`{ $command }`
    [no] {""}
}
action-terms = { SAME($cost, none) ->
    [yes] {""}
   *[no] Risk: { $cost }.
}{ KNOWN($undo) ->
   *[yes] {" "}To undo it: { $undo }.
    [no] {""}
}
cost-with-a-restart = { SAME($cost, none) ->
    [yes] a restart
   *[no] a restart; { $cost }
}
undo-with-a-restart = the old setting, and another restart
undo-by-restarting = restart it
undo-sysctl = `sysctl -w` with the old value

### happening.rs

setting-changed = { $key } { $old } -> { $new }
secret-changed = { $key } changed

### notice.rs

wording-withheld = { KNOWN($logger) ->
   *[yes] (a message of { $logger })
    [no] (a message)
}
wording-others = (all beyond the first { $most } unknown wordings)

### symptom.rs

## In a timeline. A stall's name is given $count and put into `stalls-in-a-timeline`.

happened-gc-pause = { NOUN($count, "GC pause") }
happened-starved-gc-pause = { NOUN($count, "starved GC pause") }
happened-jvm-stop = { NOUN($count, "JVM stop") }
happened-allocation-stall = { NOUN($count, "allocation stall") }
happened-silence = { NOUN($count, "process pause") }
happened-slow-flush = { NOUN($count, "slow flush", "slow flushes") }
happened-put-stall = { NOUN($count, "put stall") }
happened-replication-stall = { NOUN($count, "replication stall") }
happened-send-queue-backs-up = send queue backed up
happened-stopped-in-good-order = shut down cleanly
happened-down-without-a-shutdown = down without a shutdown
happened-down = down
happened-forced-deletion = deleted files early to free space
happened-fails-to-start = failed to start
happened-out-of-memory = out of memory
happened-out-of-descriptors = out of file descriptors
happened-disk-full = disk full
happened-storage-error = storage error
happened-counted-as-gone = dropped from the cluster
happened-cannot-reach-the-others = could not reach the others
happened-out-of-reach = unreachable from the brokers
happened-dropped-from-replicas = dropped from in-sync replicas
happened-replication-breaks-down = replication failed
happened-consumer-overruns = consumer exceeded its poll interval
happened-consumer-dropped = consumer dropped from its group
happened-turned-away = was refused
