too-many-streams =
    it mixes more than { $most } sources, so { COUNT($lines, "line") } of the later ones went unread. Split it first
read-in-part = read only up to line { $line }: { $error }
export-without-records = it looks like an export from a log store, but no record in it has a message
export-not-sorted =
    its records are out of order, and a packed or piped file of this size cannot be sorted, so counts may be wrong. Save it
    as a plain file first
records-without-a-host =
    not used: { COUNT($lines, "line") } in it name no pod or host, although the others do. With logcli, add
    --include-label pod
lines-without-a-broker =
    several brokers write to it. { COUNT($lines, "line") } name none of them, so only their warnings are used. Give each
    broker its own LOG_DIR
