loss-committed-records-dropped =
    { $host } logged that committed records of { $partition } were dropped from offset { $offset }.
loss-unclean-election = { $partition } got a leader that was not in sync.
loss-return-not-logged = No log shows { $host } after its return, and only then does it drop what the others never got.
loss-place = { $partition } from offset { $offset }
loss-acknowledged-records-dropped =
    On becoming a follower, { $host } dropped { COUNT($records, "record") } that it had acknowledged as leader: { $partitions }.
loss-led-records-dropped =
    On becoming a follower, { $host } dropped records of partitions that it had led: { $partitions }.
    { $acks ->
        [all] With acks=1 they may have been acknowledged.
        [some] They were acknowledged if they came from a producer with acks=1, and some here have that.
       *[unknown] No client log shows whether they were acknowledged.
    }
