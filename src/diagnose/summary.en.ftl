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
summary-lead = A known message came with it: { $gist }
summary-more-problems = `mqdoctor report` lists { COUNT($count, "more problem") }.
summary-separately = Separately, { $claim }{ KNOWN($time) ->
   *[yes] { $once ->
        [yes] {" "}on { $time }.
       *[no] {" "}several times, last on { $time }.
        }
    [no] {"."}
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
summary-serious-too = Apart from that, { $hosts } logged a serious message.
summary-behind = It is { COUNT($messages, "message") } behind.
summary-about-behind = It is about { COUNT($messages, "message") } behind.
summary-other-groups = { $count ->
    [one] Group { $groups } has a separate fault.
   *[other] Groups { $groups } have separate faults.
}
summary-back = It was running again for the last { $length } of { $horizon }.
