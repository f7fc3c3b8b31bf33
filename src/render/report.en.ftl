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
opening-version = { KNOWN($version) ->
   *[yes] { $product }{ $is_a_client ->
        [yes] {" "}client
       *[no] {""}
    } { $version } on { $hosts }.
    [no] { $product } on { $hosts }, whose version is not in these logs.
}
