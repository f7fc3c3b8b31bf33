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
