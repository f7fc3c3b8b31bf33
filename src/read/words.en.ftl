### layout.rs

own-output = written by mqdoctor

### reader.rs

too-many-streams =
    it mixes more than { $most } sources, so { COUNT($lines, "line") } of the later ones went unread. Split it first
read-in-part = read only up to line { $line }: { $error }
export-without-records = it looks like an export from a log store, but no record in it has a message
export-not-sorted =
    its records are out of order, and a packed or piped file of this size cannot be sorted, so counts may be wrong. Save it
    as a plain file first
records-without-a-host =
    not used: { COUNT($lines, "line") } with no pod or host, although the others have one. Look for a damaged record.
    With logcli, add --include-label pod
lines-without-a-broker =
    several brokers write to it. { COUNT($lines, "line") } name none of them, so only their warnings are used. Give each
    broker its own LOG_DIR
pauses-not-read = its GC lines begin late, and a pipe cannot be read again. Save it to a file, and pass that

### recognise.rs

not-a-log = not a RocketMQ, Kafka or GC log
no-stamp-read = it is named like a broker's log, but no timestamp in it could be read. It begins: { $sample }
no-date-read =
    it is named like a broker's log, but no date in it could be read, so its events have no time.
    It begins: { $sample }
no-known-line = it is named like a broker's log, but no line in it is a known message. It begins: { $sample }
listing-without-rows = it has the heading of a listing of consumer groups, but no row with a lag
brokers-mixed =
    not used: it holds the lines of several brokers ({ $brokers }), and nothing says whose each is. Export it with the
    pod's or host's name in each record, or as one file for each broker
another-programs-lines = the lines of another program
no-log-at-its-start = not read: its first 64 KiB has no time stamp and no word of a broker. It begins "{ $sample }"

### rules.rs

rules-fault = line { $line }: { $reason }
rules-other-format = it is in format { $format }, and this mqdoctor reads format { $known }. Use a later release
rules-empty = it holds no entry. Each begins with a line [[message]]
rules-id-taken = an earlier entry has the id { $id }. Give each its own
rules-without-pattern = { $id } has no pattern. Give a piece of its line
rules-vague-pattern =
    the pattern "{ $pattern }" would match too much. Give at least { $shortest } characters in a row without a *
rules-example-unmatched = no pattern of { $id } is in its example. Patterns are literal text, and only * is special
