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
