bursts-in-stalls = { $hits } of { $bursts } bursts of errors came during a stall.
stalls-cover = Stalls cover { $share } of the time.
stalls-cover-tested = Stalls cover { $share } of the time ({ $p }).
stalls-cover-periodic = Stalls cover { $share } of the time ({ $p }; weaker evidence, as the stalls repeat regularly).
stalls-cover-fitted =
    Stalls cover { $share } of the time. The match with the errors could not be tested, because a client's clock offset
    was inferred from these stalls.

