duplicate-client-id = duplicate client id
    .claim = { $who } had two members with one client id
    .meaning =
        Queues are assigned by client id. Two members with the same id both take the same queues, and nobody takes the
        others. Containers that share an address, or a fixed instanceName, lead to it.
    .detected-by =
        One broker has two connections of the group with the same id, for longer than it takes to notice a dead one.
        Broadcasting groups are left out.
    .remedy = Give each process an instanceName of its own.

duplicate-gist = { $client } twice
duplicate-why =
    For { $length }, { $client } was connected from both { $first } and { $second }. Both are given the same queues, which
    are read twice, and as many others go unread.
