slow-replica = slow replica
    .claim = { $who }, a slave, delayed its master
    .meaning =
        A SYNC_MASTER only answers once its slave has the message. When the slave or the link to it stalls, the master's
        clients time out although the master is fine.
    .detected-by =
        Slow puts on the master that were finished by GroupTransferService, or transfer timeouts, outside the master's
        own stalls. `Slave fall behind master` is not used: 4.x prints it with no slave at all. The finding is put on
        the replica.
    .remedy =
        Fix whatever slowed the replica; its own logs often say. Asynchronous replication removes the wait, and the
        guarantee that an acknowledged message outlives the master.

slow-replica-why = Puts on { $master } waited for this replica{ KNOWN($longest) ->
   *[yes] {" "}for up to { $longest }
    [no] {""}
    }, while the master itself was not stalled.
slow-replica-or-link = Its own logs show no stall then, which points to the link between the two.
slow-replica-no-logs = No log of its own covers that time, so it may be the replica or the link to it.
slow-replica-fix = Fix this replica or its link; { $master } needs nothing.
    .cost = none
slow-replica-same-hardware = Give slaves the same disks and CPU as their masters.
    .cost = more hardware
