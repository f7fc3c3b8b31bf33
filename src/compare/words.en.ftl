### brokers.rs

compare-worse = { KNOWN($claim) ->
   *[yes] { $verdict }: { $claim }.
    [no] { $verdict }.
}
compare-worse-host = { $worse } is worse than { $better }
compare-worse-time = It was worse { $worse } than { $better }
compare-worse-in = { $verdict } in { $measures }
compare-both-faulty = Neither is clearly worse: { $of_a }, and { $of_b }.
compare-no-period = There is too little data: the logs of { $a } and { $b } have no period to compare.
compare-mixed = Neither is clearly worse: { $a } and { $b } each do worse in something.
compare-too-short = There is too little data to tell { $a } from { $b }: only { $length }.
compare-lacks-a-log = There is too little data to tell { $a } from { $b }: that needs the { $log } of both.
compare-unsettled = No difference between { $a } and { $b } is beyond noise; there is too little data on { $measures }.
compare-alike = There is no difference between { $a } and { $b } beyond noise.
compare-period = Compared over { $length }: { $period } ({ $zone }).
compare-short-log = The figures from the { $log } are for only { $length } of that.
compare-own-period = The time { $side } is { $length }: { $period } ({ $zone }).
compare-different-work = Caution: they differ in { $keys }, so they do different work.
compare-hosts-period = The logs of { $host } cover { $length }: { $period } ({ $zone }).

### fix.rs

fix-absence = The fault ({ $cause }) has not appeared{ KNOWN($later) ->
   *[yes] {" "}on { $later } in its { $quiet } of logs
    [no] {" "}in the { $quiet } of logs since
}
fix-fixed = It is fixed. { $absence }, at { $after } puts/s against { $before } when it failed.
fix-not-fixed = It is not fixed. The fault ({ $cause }) { KNOWN($later) ->
   *[yes] appears on { $later } too.
    [no] is still there after that time.
}
fix-too-early = It is too early to tell. { $absence }. Wait { $wait } more at the same load, and compare again.
fix-unwatched = It is too early to tell. No log that would show the fault ({ $cause }) covers the time since.
fix-lighter-load =
    It is too early to tell. { $absence }, but the load was lighter: { $after } puts/s against { $before } when it failed.
    It needs { $wait } more at that load.
fix-load-unknown = { $absence }, which is long enough. These logs do not show the load: if it was similar, it is fixed.
fix-new-fault = There is a new fault now: { $cause }.

### measures.rs

side-before = before
side-after = after
measure-slow-flushes = slow flushes
    .heading = Slow flushes, per hour
measure-stalls = stalls
    .heading = Stalls, per hour
measure-time-stalled = time stalled
    .heading = Time stalled, ms per minute
measure-silences = process pauses
    .heading = Process pauses, per hour
measure-gc-time = GC pause time
    .heading = GC pause time, ms per minute
measure-gc-max = longest GC pause
    .heading = Longest GC pause, ms
measure-isr-shrinks = rounds of ISR drops
    .heading = Rounds of ISR drops, per hour
measure-fencings = drops from the cluster
    .heading = Drops from the cluster, per hour
measure-put-tail = puts of 100 ms or more
    .heading = Puts of 100 ms or more, per minute
measure-send-queue-wait = send queue over 100 ms
    .heading = Send queue over 100 ms, ms per minute
measure-throughput = throughput
    .heading = Throughput, puts/s
measure-message-size = message size
    .heading = Message size, bytes
measure-restarts = stops and crashes
    .heading = Stops and crashes, per hour
measure-send-errors = send errors
    .heading = Send errors, per hour

### probes.rs

probes-of-different-modes =
    { $a } and { $b } were made in different modes and cannot be compared. Run the same probe on both
probes-slower = { $slow } is the slower disk: forcing data out takes { $times } times as long as on { $fast } ({ $p }).
probes-slower-than-none =
    { $slow } is the slower disk: on { $fast }, forcing data out took no time that could be measured ({ $p }).
probes-alike = { $a } and { $b } do not differ in the time to force data out.
probes-too-few-runs =
    There is too little data to tell { $a } from { $b }: { COUNT($runs, "run") } a side. Probe again with more --runs.
probes-runs = { $runs_a } and { $runs_b } runs. Only the force time decides.
probes-of-different-sizes = The probes wrote files of different sizes, so they cannot be compared. Run both with one --size.
measure-force-mean = mean force time
    .heading = Force, mean, ms
measure-force-median = median force time
    .heading = Force, median, ms
measure-fill = mean fill time
    .heading = Fill, mean, ms
measure-append = longest append
    .heading = Longest append, mean, ms
measure-both = mean time for both
    .heading = Both, mean, ms
