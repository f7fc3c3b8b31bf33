### collect.rs

collect-progress = { $host }: { COUNT($logs, "log") }
collect-problem = warning: { $host }: { $problem }
collect-same-name = two targets are both called { $host }, and would share a folder. Give one of them
collect-nothing = no log was collected, so nothing was written
collect-done = Wrote { $path }. Next: mqdoctor { $path }
collect-script-follows = Each `sh` reads this script from its standard input:
reading-this-host = Reading the logs of this host, in { $directories }.
no-logs-on-this-host = No RocketMQ or Kafka log was found on this host. Give a PATH.

### load.rs

nothing-in-the-period = no line falls between --since and --until. The logs cover { KNOWN($period) ->
   *[yes] { $period }
    [no] no dated period
}
zone-matches-nothing =
    a --tz GLOB=ZONE matches none of the { COUNT($files, "file") }. Give a file or directory name, such as app-1 or
    '*.log'
warning = warning: { $text }
more-warnings = warning: and { COUNT($files, "more file") }
no-log-found = no RocketMQ, Kafka or GC log in { $paths }, which holds { COUNT($files, "file") }.
looked-at = { "  " }{ $paths }: { $reason }
nothing-known = no known line
expected-files =
    Expected files such as store.log, broker.log, rocketmq_client.log, server.log, a GC log, or an application's log
    with send errors in it.
