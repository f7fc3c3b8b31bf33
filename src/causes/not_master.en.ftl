not-master = not the master
    .claim = { $who } refused sends because it was not the master
    .meaning =
        A slave refuses every send. After the master's role has moved, clients go on sending to the old one until their
        next refresh of routes, up to 30 s later.
    .detected-by = REJECTREQUEST or code 14 from a broker whose own log shows it to be a slave at that time.
    .remedy = It ends by itself. Find why the role moved, if nobody moved it.

not-master-why =
    Its own log shows it as a slave when it refused { COUNT($attempts, "attempt") }. Clients keep an old route for up to
    30 s.
not-master-demoted =
    It was made a slave, with no stall or stop before. It refuses sends until the clients refresh their routes, up to
    30 s later.
not-master-demoted-claim = { $who } lost the master role
not-master-check =
    If nobody moved the role, read why it moved in the controller's or the peers' logs. If this lasts over a minute, see
    whether the clients reach their name servers.
    .cost = none
