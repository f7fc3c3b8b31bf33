### all_clear.rs

no-fault-on = No fault found on { $hosts }
all-brokers = any of the { $brokers } brokers
no-fault-shown = These logs show no fault
summary-serious = { $host } logged a serious message{ $count ->
    [one] {""}
   *[other] {" "}{ TIMES($count) }
}. { $gist }
summary-more-serious = So did { $hosts }: see below.
summary-not-understood = { $hosts } logged { COUNT($errors, "error") } that mqdoctor does not know.
summary-paste-serious = This is serious. { $gist }
summary-paste-notable = { $gist } So few lines cannot show whether a host is faulty.
summary-paste-routine = { $gist } Healthy clusters log that too, but so few lines cannot show that a host is healthy.
summary-paste-unknown = mqdoctor does not know this message, and so few lines cannot show whether a host is faulty.
summary-too-little = There is too little data to judge { $hosts }.
summary-clears-nobody = { $no_fault }, but they are not enough to call any broker healthy.
summary-stray-errors = Clients logged { COUNT($attempts, "send error") }, too few or too routine to blame a host.
summary-listed =
    The largest backlog listed is { COUNT($messages, "message") }, of group { $name }. One listing cannot show whether that
    grows: run the command again in a minute.

### chance.rs

bursts-in-stalls = { $are_all ->
    [yes] Each of the { $bursts } bursts of errors came during a stall.
   *[no] { $hits } of { $bursts } bursts of errors came during a stall.
}
stalls-cover = Stalls cover { $share } of the time.
stalls-cover-tested = Stalls cover { $share } of the time ({ $p }).
stalls-cover-periodic = Stalls cover { $share } of the time ({ $p }; weaker evidence, as the stalls repeat regularly).
stalls-cover-fitted =
    Stalls cover { $share } of the time. The match with the errors could not be tested, because a client's clock offset
    was inferred from these stalls.

### changes.rs

change-and-effect = { $time } { $change }. { $effect }
change-came-first = The trouble began after it.
change-altered-the-errors = It did not help: errors continued, now as { $errors }.
change-did-not-help = It did not help: errors continued.
change-and-rates = { $helped ->
    [yes] It helped, but did not end it
   *[no] It did not help
    }: errors per day went from { $before } to { $after }{ KNOWN($errors) ->
   *[yes] , now as { $errors }.
    [no] {"."}
    }
change-ended-the-errors = The errors stopped, but the stalls continued.
change-left-the-stalls = The stalls continued.
change-at-the-end = The trouble ended at about that time.
change-too-soon = The logs end too soon after it to tell whether it helped.

### clocks.rs

clock-zone = The log times of { $hosts } are in { $zone } ({ $source }).
clock-from-flag = from --tz
clock-from-stamps = { $hosts ->
    [one] from its timestamps
   *[other] from their timestamps
}
clock-from-epoch = from a Unix time in a log line
clock-from-container = from the container's timestamps
clock-from-product = RocketMQ's fixed zone
clock-from-same-host = from another log of that host
clock-from-alignment = inferred by matching the logs
clock-uptimes-only = { $host }'s GC log has only uptimes, and was dated by { $anchor }.
dated-by-name = the time in its name, to within a second
dated-by-header = its rotation header, so pauses may be later than shown
dated-by-first-line = the process's first log line, so pauses were some seconds earlier than shown

clock-skew = { $client }'s clock seems about { $skew } { $is_ahead ->
    [yes] ahead of
   *[no] behind
} the brokers'. Its errors match the brokers' problems only with that correction, so it was applied.
clock-skews =
    The clocks of { $clients } seem wrong by up to { $skew }. Their errors match the brokers' problems only with that
    correction, so it was applied.
clock-from-connection = from a client id that a broker logged too
clock-step =
    { $host }'s clock jumped about { $length } forward at { $time }, by its GC log's uptimes. The gap in its logs was
    treated as that jump, but a suspended machine would look the same.{ $others ->
        [0] {""}
       *[other] {" "}The logs show { COUNT($others, "more such jump") }.
    }
clock-measured = The clock of { $host } was { $skew } { $is_ahead ->
    [yes] ahead of
   *[no] behind
    } the collector's.

### everyday.rs

everyday = Background, in { $length } { $place }: { $parts }.
everyday-on-one-host = on { $host }
everyday-mostly-on-one-host = and mostly on { $host }
everyday-on-hosts = on { COUNT($hosts, "host") }
everyday-store-stalls = { COUNT($count, "slow flush or put", "slow flushes or puts") } (up to { $longest })
everyday-pauses = { COUNT($count, "JVM pause") } (up to { $longest })
everyday-replica-drops = { COUNT($count, "brief ISR drop") }
everyday-attempts = { COUNT($count, "isolated send error") }

### finding.rs

no-log-covers-it = no { $log } covers all of that time
its-own-logs-say = Its own logs say why: { $claim }.
taken-for = It is assumed to be { $is_an_id ->
    [yes] broker { $label }
   *[no] { $label }
}, because { $reason }. Its logs do not say so.
it = it
went-to-others = { $attempts } of the send errors { $attempts ->
    [one] names
   *[other] name
} { $hosts }, but the cause is not there: { $mechanism }.

### gaps.rs

missing-all-logs = No logs from { $hosts }. Fetch { $files }.
missing-log = No { $log } from { $hosts }, so { $consequence }.
missing-collect = To fetch logs over ssh: `mqdoctor collect { $targets } -o logs.tar.gz`
missing-most-of-log =
    The { $log } of { $hosts } has none of its once-a-minute lines, so it may be incomplete. Fetch the whole file.
missing-period = The { $log } of { $hosts } does not cover the incident, so { $consequence }.
missing-clients =
    No client log, and brokers do not log failed sends. To count them, fetch { $files } from a producer's host.
missing-brokers = No logs from the brokers, so none of them can be judged.
missing-peers = If { $host } has peers, fetch their server.log too: only they log that it fell behind, as with a slow disk.
missing-application-log = No lines of an application from { $hosts }: they would show which sends finally failed.
missing-dropped-lines = The client on { $hosts } dropped log lines under load: real counts may be higher.
missing-info-lines = The logs of { $hosts } have only warnings and errors. Starts, stops and most stalls are logged at INFO.
missing-own-lines = The main log of { $hosts } is not here. Fetch it: it shows a broker's stops, starts and errors.
missing-gc-dates =
    The GC log of { $hosts } has no dates, so its pauses cannot be matched with anything. Add -XX:+PrintGCDateStamps, or
    from JDK 9 the `time` decorator to -Xlog.
missing-gc-owner = { $files } was not used: it could belong to several JVMs on its host. Give only the broker's.
missing-zone = The time zone of { $hosts } is unknown. Use --tz, or add its GC log.
missing-more-files = { COUNT($files, "more file") } had problems too; --format json lists every file.
missing-whole-logs = To judge a broker, fetch { $files } from it.
missing-later-logs = { $up_to_now ->
    [yes] { $host } has been silent since { $time }, for { $length }. It may be down.
   *[no] The logs of { $host } stop at { $time }, { $length } before its peers'. It may be down, or they were copied early.
    }
setting-unapplied = { $key } is { $running }, and { $filed } in the file
missing-settings-differ = The running settings of { $host } differ from its file: { $settings }.
missing-process = No broker was running on { $hosts } when the logs were collected.
checked-notices = All other warnings and errors, against the catalogue.
checked-groups = Consumer groups that read as much as was written: { $groups }.
checked-groups-in-part = No fault was logged about { $groups }, but these logs do not show the backlog.
missing-in-pods =
    These logs are pod output, without the pods' log files. Copy those with `kubectl cp POD:DIRECTORY POD`. For a
    container that restarted, add `kubectl logs POD --previous`.
missing-namesakes =
    { $hosts } ran as broker { $id } at the same time. A line about that id counts for the host whose name begins like
    that of the host that logged it, or for none. If these are two clusters, put each in a directory of its own.
missing-lines = The { $log } of { $hosts } is empty, or has no line that mqdoctor can use.

### group_findings.rs

group-backlog = At the end, the backlog was about { COUNT($messages, "message") }.
group-counted-in-part = These counts are not of all brokers. It fell furthest short on { $host }.
group-backlog-so-far = At the last count, the backlog was about { COUNT($messages, "message") }.
group-caught-up = It has caught up since.
group-listed = The listing shows a backlog of { COUNT($messages, "message") }.

### loss.rs

loss-none-seen = No log shows a broker dropping acknowledged messages.
loss-resend =
    Compare what the applications sent to { $topics } in the minute around { $time } with what the consumers got, and
    resend what is missing. No broker has it any more.
    .cost = resent records come out of order, and any that did arrive come twice
loss-no-broker-log = Only a broker's log can show it, and there is none.
loss-more = The logs show the like { TIMES($times) } more.
loss-not-covered = It would show in the { $log } of { $hosts }, and the lines here do not cover that time.

### model.rs

zone-name = { KNOWN($zone) ->
   *[yes] { $zone }
    [no] the logs' own local time
}
group-named = group { $name }
producer-group-named = producer group { $name }

### recurrence.rs

recurs = This happened { TIMES($times) } between { $first } and { $last } ({ $zone }){ KNOWN($rhythm) ->
   *[yes] , { $rhythm }.
    [no] {"."}
    }
recurs-more-often = more and more often: every { $before } at first, and lately every { $lately }
recurs-every = about every { $gap }
recurs-at-one-hour = { $is_daily ->
    [yes] every day near { $hour }
   *[no] mostly near { $hour }
    }

### shared.rs

shared-stalls =
    It stalled at the same times as { $others }. That points to something that they share, such as storage or a
    hypervisor.
shared-check-storage =
    Find what storage { $hosts } share (an array, a network volume, a hypervisor's disk), and read its latency and
    events for these times. Moving writes between them will not help.
    .cost = none
shared-check-hypervisor =
    Find what machine or hypervisor { $hosts } share, and read its load, snapshots and migrations for these times.
    Moving writes between them will not help.
    .cost = none
shared-separate = Put the brokers on storage and machines that do not fail together.
    .cost = more hardware

### summary.rs

host-with-id = { $host } (broker { $id })
host-with-name = { $host } ({ $name })
process-on-host = { $host }'s { $role ->
    [name-server] name server
    [zookeeper] ZooKeeper
    [jvm] other JVM
   *[other] { $role }
    }

## Clauses. `on-period` puts the time on any of them.

on-period = { $clause } on { $period } ({ $zone })
between-times = { $clause } at some time between { $from } and { $to } ({ $zone })
before-time = { $clause } at some time before { $from } ({ $zone })
attempts-failed = { COUNT($attempts, "send error") }
explains-some = It explains { $explained } of { COUNT($errors, "send error") }
explains-all = { $errors ->
    [one] It explains the one send error
    [2] It explains both send errors
   *[other] It explains all { $errors } send errors
}
rolling-restart = { $hosts } were restarted in turn

## Sentences.

summary-claim = { $claim }.
label-stop = stop
undetermined-with-a-lead = { $who } had trouble
summary-lead = It came with a log message that means: { $gist }
summary-more-problems = `mqdoctor report` lists { COUNT($count, "more problem") }.
summary-separately = { KNOWN($time) ->
   *[yes] Separately, { $claim }{ $once ->
        [yes] {" "}on { $time }.
       *[no] {" "}several times, last on { $time }.
        }
    [no] At a time that its log does not give, { $claim }.
    }
summary-cost-in-all = { $errors ->
    [0] No client logged a failed send then.
   *[other] Clients logged { COUNT($errors, "send error") } at those times{ KNOWN($failed) ->
       *[yes] , and { COUNT($failed, "send") } finally failed.
        [no] {"."}
        }
    }
summary-replaced = { $successor } has replaced it since.
summary-recurring = Expect it again: the last one ended { $length } before the end of { $horizon }.
horizon = { $is_cut_short ->
    [yes] the chosen period
   *[no] the logs
    }
summary-no-errors = { $claim }. No client logged a failed send then.
summary-unexplained = { $claim }: { $failed }.
summary-only-fits = { $claim }. It may be the cause of { $fitting } of { COUNT($errors, "send error") }.
summary-explains = { $claim }. { $explains }.
summary-explains-and-fits = { $claim }. { $explains }, and may have caused { $fitting } more.
summary-ongoing = It was still going on at the end of { $horizon }.
summary-quiet-since = It did not happen again in the last { $length } of { $horizon }.
summary-too-soon = { $is_cut_short ->
    [yes] The chosen period ends
   *[no] The logs end
    } { $length } later, so it may not be over.
summary-brokers-healthy = { $brokers ->
    [one] The broker is healthy.
   *[other] The brokers are healthy.
}
summary-records-lost = { KNOWN($records) ->
   *[yes] { COUNT($records, "acknowledged record") }
    [no] Acknowledged messages
    }{ KNOWN($topics) ->
   *[yes] {" "}of { $topics }
    [no] {""}
    } { $records ->
    [one] was
   *[other] were
    } lost{ KNOWN($groups) ->
   *[yes] , which affects the consumers in { $groups }.
    [no] {"."}
    }
summary-records-at-risk = Messages may have been lost.
summary-part-of = It was part of a larger operation: { $work }.
summary-shared = { $hosts } stalled at the same moments, which points to something that they share.
summary-others = In the same incident, { $claims }.
summary-began-before = Send errors from before the chosen period are not counted.
summary-lead-in = The period was extended back from { $asked } to { $start }, to see how the trouble began.
summary-likewise = The finding is the same for { $hosts }.
summary-serious-too = Separately, { $hosts } logged a serious message.
summary-behind = It is { COUNT($messages, "message") } behind.
summary-about-behind = It is about { COUNT($messages, "message") } behind.
summary-other-groups = { $count ->
    [one] Group { $groups } has a fault too.
   *[other] Groups { $groups } have faults too.
}
summary-other-group = Separately, { $claim }{ KNOWN($messages) ->
   *[yes] , and is about { COUNT($messages, "message") } behind.
    [no] {"."}
}
summary-back = It was running again by { $time }.
