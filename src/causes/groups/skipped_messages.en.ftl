skipped-messages = skipped messages
    .claim = { $who } skipped messages
    .meaning =
        The messages at the group's offset were deleted before it read them, so the offset was moved forward. It never
        gets those in between, and no error reaches the application.
    .detected-by =
        Kafka: a consumer's offset is out of range, and is reset to a later one. RocketMQ: a pull asks for an offset below
        the queue's first. A new group, which has no offset yet, has skipped nothing.
    .remedy =
        Have the messages sent again if they matter; other groups then get them twice. Keep retention above the longest
        time that the group is offline.

skipped-gist = { COUNT($messages, "message") } of { $topics }
skipped-why =
    Its offset was no longer in the log, and was moved forward. It never read { $is_exact ->
       *[yes] { COUNT($messages, "message") }
        [no] at least { COUNT($messages, "message") }
    }, counted by their offsets.
skipped-range = { $place }: offsets { $from } to { $to }
skipped-ranges = Skipped in { $ranges }.
skipped-place = { $topic } on { $queue }
