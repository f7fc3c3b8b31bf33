### chart.rs

chart-of = { $host } over time
chart-others = { $hosts } more (highest)
chart-caption = { $zone }; a column is { $column }.
lane-stalls = stalls
lane-leader = partitions led
lane-state = state
lane-errors = errors
lane-puts = puts/s
legend-disk = slow flush
legend-put = put or queue stall
legend-gc = GC pause
legend-freeze = JVM paused
legend-away = down, dropped or refusing
legend-out-of-sync = out of the ISR
legend-errors = send errors
lane-messages = messages/s
legend-in = in
legend-out = out
lane-disk-wait = Disk wait
lane-io-wait = I/O wait
lane-steal = CPU steal

### comparison.rs

column-measure = Measure
column-difference = Difference
column-setting = Setting
column-only-in = Warning only in
column-times = Times
column-wording = Wording
not-logged = not logged
difference-worse = { $side } worse, { $p }
difference-real = differs, { $p }
difference-none = none
difference-untested = one value, not tested
difference-too-little-data = too little data

### diagnosis.rs

heading-finding = { $host }: { $cause }, { $confidence }
heading-also = Also
heading-cost = Impact
heading-missing = Missing
field-why = Why
field-recurs = Recurs
field-story = Story
field-ruled-out = Ruled out
field-possible = Possible
field-unchecked = Unchecked
field-changed = Changed
field-evidence = Evidence
field-next = Next
field-worst = Worst
field-note = Note
field-clients = Clients
field-groups = Groups
field-data-loss = Data loss
field-at-risk = At risk
story-step = { $time } { $what }
finding-in-brief = { KNOWN($time) ->
   *[yes] { $hosts }: { $cause } at { $time }, { $confidence }.
    [no] { $hosts }: { $cause }, { $confidence }.
}
work-in-brief = { $claim }{ KNOWN($period) ->
   *[yes] {" "}on { $period }
    [no] {""}
}{ $errors ->
    [0] {"."}
   *[other] , with { COUNT($errors, "send error") }.
}
more-findings = { COUNT($findings, "more finding") }: see `mqdoctor report`.
loss-in-another-incident = In the incident of { $time }: { $loss }
topic-at-risk = { $setting }: { $risk }.
settings-at-risk = { $settings }. `mqdoctor report` says what each risked.

## A GC log by itself.

column-collector = Collector
column-pauses = Pauses
column-full = Full
column-p50 = p50
column-p99 = p99
column-max = Max
column-stopped = Stopped
milliseconds = { $millis } ms
gc-allocation-stalls = { $host }: { COUNT($stalls, "allocation stall") }, the longest { $longest }.
gc-unfinished = { $host }: { COUNT($collections, "collection") } began but did not end in the log.

### explanation.rs

heading-reference = Causes and errors
heading-causes = Causes
heading-client-errors = Client errors
field-means = Means
field-detected-by = Detected by
field-looks-like = Looks like
as-for = As for { $error }.
any-subject = X
cause-by-name = { $label } (`{ $id }`)
field-caused-by = Caused by
field-what-to-do = What to do
explain-busy = The tag in square brackets before those words says which of these it is.
explain-reference =
    This page is the output of `mqdoctor explain --format markdown`. Causes are listed in the order in which they are
    tried.
heading-entry = { $id }: { $rating }
field-logged-by = Logged by
field-versions = Versions
entry-in-brief = { $id }: { $gist }
explain-event = Give the whole log directory to `mqdoctor diagnose`, which reads this line beside the others.
explain-mentions = Those words are in { COUNT($entries, "known message") }.
explain-by-id = For more, give `mqdoctor explain` one of these ids, or the whole line.
explain-knows-nothing = that is no cause, error or message that mqdoctor knows. { KNOWN($nearest) ->
        [yes] Did you mean { $nearest }?
       *[no] Try the whole line with its stack trace, or give the log to `mqdoctor diagnose`
    }

### fanout.rs

fanout-answer = { KNOWN($topic) ->
   *[yes] Topic { $topic }
    [no] The topic
} has { COUNT($partitions, "partition") } on { COUNT($leaders, "leader") }.
    With { COUNT($producers, "producer") }, that makes { COUNT($connections, "connection") }.
fanout-observed = The snapshots show { $open }.
fanout-expected = Expect { $settled } once things settle, and up to { $at_start } in the first minutes after a start.
fanout-metadata = Metadata requests: at least { $rate } a second over all brokers.
fanout-memory =
    Memory is a rough ceiling. Connections matter once the descriptors near the broker's limit (`ulimit -n`).
fanout-by-client = By client address: { $clients }.
fanout-client = { $client } holds { $open }
fanout-each-of = each of { $brokers }
column-leads = Leads
column-to-leaders = To leaders
column-expected = Expected
column-observed = Observed
column-descriptors = Descriptors
column-memory = Memory
heading-what-if = With { COUNT($partitions, "partition") }
what-if-same = { COUNT($connections, "connection") }, no fewer: they follow leaders, not partitions.
what-if-fewer =
    { COUNT($connections, "connection") }, { $change } fewer. The drop begins { $delay } later, when idle connections
    close.
what-if-more = { COUNT($connections, "connection") }, { $change } more.
what-if-load = { KNOWN($rate) ->
   *[yes] Each partition takes { $times } times its present load, { $rate } records a second.
    [no] Each partition takes { $times } times its present load.
}
column-precondition = Before deleting and recreating it
column-state = State
state-ok = ok
state-not-ok = NO
state-unknown = check

### finding.rs

confidence-high = high confidence
confidence-medium = medium confidence
confidence-low = low confidence
rival = { CAPITALISED($cause) }: { $reason }.
sends-none-failed = No application log shows a send that finally failed in that time.
sends-failed = { COUNT($failed, "send") } finally failed.
sends-failed-and-saved = { COUNT($failed, "send") } finally failed; { COUNT($saved, "other send") } { $saved ->
    [one] was
   *[other] were
} retried with no further error.
sends-unknown = These logs do not show how many sends finally failed.
sends-unconfirmed =
    In { $sends } of the failures the master did take the message, without the flush or the copy that it waits for: a
    resend duplicates it.
sends-possibly-stored =
    In { COUNT($attempts, "failed attempt") } the message may have been stored: a resend can duplicate it.
client-impact = { $host }: { $troubles }.
client-errors = { KNOWN($length) ->
   *[yes] { $errors } over { $length }
    [no] { $errors }
}
client-attempts = { COUNT($count, "send error") }
client-commits = { COUNT($count, "commit error") }
client-rebalances = { COUNT($count, "rebalance") }
client-connections = errors or warnings
status-and-reason = { $status }. { $reason }
status-confirmed = confirmed
status-possible = possible
status-none-seen = none seen
unknown = unknown
files-read = Read { COUNT($files, "file") }, { $bytes }.
files-read-and-skipped = Read { COUNT($files, "file") }, { $bytes }; skipped { $skipped } (--format json says why).

### groups.rs

column-group = Group
column-since = Since
column-behind = Behind
column-detail = Detail
estimated-count = ~{ $messages }
groups-estimated = ~ marks an estimate.
more-groups = { COUNT($count, "more group") }: { $groups }. --format json has them all.
victim = { KNOWN($messages) ->
   *[yes] Group { $name } was delayed by it ({ $what }), and fell about { COUNT($messages, "message") } behind.
    [no] Group { $name } was delayed by it ({ $what }).
}
more-victims = So { $count ->
    [one] was one more group.
   *[other] were { $count } more groups.
}
flow-of = Group { $name } on { $topic }
heading-flows = In and out
column-minute-to = Minute ending
column-in = In/s
column-out = Out/s

### headroom.rs

heading-headroom = Headroom
column-last-line = Last line
column-peak-puts = Peak puts/s
column-put-tail = 99.9% of puts
column-replica-lag = Slave lag
less-than = under { $length }
disk-under = under { $percent }%
disk-trend = { $percent }%, from { $earlier }% in { $length }
headroom-not-logged = These logs give no disk use, load, latency or replica lag.
headroom-more = --format json has { COUNT($brokers, "more broker") }.

### hosts.rs

column-host = Host
column-broker = Broker
column-verdict = Verdict
column-puts = Puts/s
column-slow-flushes = Slow flushes
column-longest-gc = Longest GC
column-isr-drops = ISR drops
column-fencings = Fencings
column-longest-freeze = Longest freeze
column-longest-put = Longest put
column-queue-depth = Queue depth
column-disk-use = Disk use
column-downtime = Downtime
column-send-errors = Send errors
count-and-longest = { KNOWN($longest) ->
   *[yes] { $count }, max { $longest }
    [no] { $count }
}
percent = { $percent }%
none = none
not-back = not back
verdict-faulty = FAULTY
alarm = { $host }: { $verdict }. { KNOWN($wording) ->
   *[yes] It logged: { $wording }
    [no] Its logs are missing, unreadable or silent for this period.
    }
verdict-warning = warning
verdict-healthy = healthy
role-and-id = { $title } { $id }
name-and-role = { $name } { $title }
name-and-new-role = { $name }, now { $is_replica ->
    [yes] slave
   *[no] master
    }
role-and-others = { $role } +{ $others }
more-hosts = { COUNT($count, "more host") } { $verdict }: { $hosts }.
role-title = { $role }
figures-period = The table's figures are for { $period }.
figures-left-out = It has none for { $hosts }, whose problems came at another time.

### incident.rs

heading-impact = Impact
heading-timeline = Timeline
heading-worst-timeline = Timeline of the worst time, incident { $id }
heading-cause = Cause
heading-actions = Actions
impact-period = { $is_ongoing ->
    [yes] { $period } ({ $zone }): { $length }, and still going on at the end of { $horizon }.
   *[no] { $period } ({ $zone }): { $length }.
    }
impact-undated = The lines carry no dates.
impact-times = { $period } ({ $zone }): { $times } incidents, which the figures below add up.
impact-no-client-log = Without a client log, failed sends cannot be counted.
impact-no-errors = No client logged a failed send.
impact-unplaced-errors = Send errors are not known: it began before the chosen period, or a client's time zone is unknown.
impact-errors = { COUNT($attempts, "send error") }, one for each failed attempt. { $outcome }
impact-topics = Topics: { $topics }.
impact-more-clients = { COUNT($clients, "more client") } were affected too.
impact-data-loss = Data loss: { $status }
column-to-blame = Host to blame
column-error = Error
column-attempts = Send errors
claim-and-confidence = { $claim } ({ $confidence }).
minor-findings = Also, { $claims }.
against-a-peer = How it differs from { $peer }, which is healthy.
of-host = { $host }: { $text }
rival-still-possible = Still possible. { $reason }
rival-not-checked = Not checked. { $reason }
no-rivals = { $is_undetermined ->
    [yes] Nothing could be ruled out.
   *[no] No other cause had to be ruled out.
}
column-when = When
column-action = Action
when-now = Now
when-prevent = To prevent it
when-limit = To limit the damage
column-undo = To undo it

### lines.rs

lines-around = Around { $time } ({ $zone })
lines-key = { "*" } A line that mqdoctor knows. Text that could be private is cut at "…".
no-such-cited-file = no file among these is { $file }{ KNOWN($nearest) ->
        [yes] . The nearest is { $nearest }
       *[no] { "" }
    }
no-such-line = { $file } has no line { $line }
no-lines-near = no log has a line within ten minutes of { $time }{ KNOWN($period) ->
        [yes] . They cover { $period }
       *[no] { "" }
    }

### notices.rs

heading-notices = Also logged
heading-notice = { $hosts }: { $rating } message, { TIMES($count) }{ KNOWN($period) ->
   *[yes] {" "}on { $period }
    [no] {""}
}
field-harmless-if = Harmless if
field-check = Check
field-risk = Risk
rating = { $rating ->
    [serious] serious
    [notable] notable
    [routine] routine
   *[unknown] unknown
}
notice-in-brief = { $hosts }, { TIMES($count) }{ $with_incident ->
   *[yes] , in the incident.
    [no] {"."}
}
wordings-of-rating = { $wordings } { $rating }
other-notices =
    Other messages: { COUNT($records, "line") }, of { $ratings } { NOUN($wordings, "kind") } (--format json lists them).

### probe.rs

probe-filled =
    Forcing the file to disk took { $median } ms at the median and { $worst } ms at worst, in { COUNT($runs, "run") }.
probe-appended =
    { COUNT($runs, "flush", "flushes") } took { $median } ms at the median and { $worst } ms at worst. The longest
    append took { $append } ms.
probe-compare =
    These times mean little until you compare two disks. Save this with `-o FILE.json`, do the same on a healthy host,
    and `mqdoctor diff` the two.
probe-fill = Fill
probe-force = Force
probe-longest-append = Longest append
probe-flush = Flush
column-milliseconds = Milliseconds
column-min = Min
column-median = Median
column-mean = Mean
column-p90 = p90
column-run = Run
column-fill = Fill, ms
column-force = Force, ms
column-limit = Limit, ms
column-flushes-over = Flushes over
column-appends-over = Intervals with an append over
column-effect = If an append is over, the broker
limit-sheds = drops queued sends
limit-logs = logs the flush or put
limit-rejects = rejects new sends

### report.rs

title-all-clear = All clear
title-no-cause = No cause found, but health is not confirmed
title-incident = { KNOWN($day) ->
   *[yes] Incident of { $day }: { $claim }
    [no] Incident: { $claim }
}
title-incidents = { COUNT($incidents, "incident") }, the worst: { $claim }
title-recurring = { $claim }: { $times } incidents
next-action = Next: { $action }
heading-incident = Incident { $id }{ $more ->
    [0] {""}
   *[other] {" "}and { $more } more
    }: { $claim }
heading-checked = What was checked
heading-overview = Overview
heading-probes = Disk test
heading-gaps = Gaps and sources
column-incident = Incident
column-began = Began
column-lasted = Lasted
column-hosts = Hosts
earlier-incidents = { COUNT($earlier, "more incident") } came earlier; --since and --until select them.
on-and-off = on and off for { $length }
label-rolling-restart = rolling restart
opening-length = Length: { $length }.{ KNOWN($clients) ->
   *[yes] {" "}It affected { $clients }.
    [no] {""}
}{ KNOWN($failed) ->
   *[yes] {" "}{ COUNT($failed, "send") } finally failed.
    [no] {""}
}
opening-versions = Versions: { $versions }
opening-version = { $product }{ $is_a_client ->
    [yes] {" "}client
   *[no] {""}
} { $version } on { $hosts }.

### tables.rs

no-rows = No rows.
table-heading = { $table }: { $about }
empty-columns-left-out = { COUNT($columns, "empty column") } left out.

### throughput.rs

stats-lead = Throughput by { $by }, { $period } ({ $zone })
stats-empty = These logs have no figures on throughput.
column-stats-name = { $by ->
        [topic] Topic
        [group] Group
       *[broker] Broker
    }
column-from = From
column-written = Written
column-fetched = Fetched
column-messages = Messages
column-mean-rate = Mean/s
column-peak-rate = Peak/s
column-peak-at = Peak at
column-bytes = Bytes
column-trend = Trend

### timeline.rs

timeline-empty = The logs show no stall, start, stop, change or failed send in this time.
timeline-zone = Times are in { $zone }.
entry-over = { $is_a_state ->
    [yes] { $what }, for { $length }
   *[no] { $what }, over { $length }
}
entry-with-errors = { $what }: { $errors }
entries-together = { $first }; { $second }
column-time = Time
column-what = What

### words.rs

list = { $others } and { $last }
list-more = { $more } more
capitalised = { CAPITALISED($text) }
days = { $amount } days
minutes = { $amount } min
hours = { $amount } h
