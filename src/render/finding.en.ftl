confidence-high = high confidence
confidence-medium = medium confidence
confidence-low = low confidence
rival = { CAPITALISED($cause) }: { $reason }.
sends-none-failed = No application's log has a send that finally failed.
sends-failed = { COUNT($failed, "send") } finally failed.
sends-failed-and-saved = { COUNT($failed, "send") } finally failed; { $saved } more were retried with no further error.
sends-unknown = How many sends finally failed is not in these logs.
sends-possibly-stored =
    In { COUNT($attempts, "failed attempt") } the message may have been stored, so resending can create duplicates.
client-impact = { KNOWN($length) ->
   *[yes] { $host }: { $troubles } over { $length }.
    [no] { $host }: { $troubles }.
}
client-attempts = { COUNT($count, "send error") }
client-commits = { COUNT($count, "failed commit") }
client-rebalances = { COUNT($count, "rebalance") }
client-connections = errors or warnings
status-and-reason = { $status }. { $reason }
status-confirmed = confirmed
status-possible = possible
status-none-seen = none seen
unknown = unknown
files-read = Read { COUNT($files, "file") }, { $bytes }.
files-read-and-skipped = Read { COUNT($files, "file") }, { $bytes }; skipped { $skipped } (--format json says why).
