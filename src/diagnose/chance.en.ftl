bursts-in-stalls = { $hits } of { $bursts } bursts of errors came during a stall.
stalls-cover = Stalls cover { $share } of the time.
stalls-cover-tested = Stalls cover { $share } of the time ({ $p }).
stalls-cover-periodic = Stalls cover { $share } of the time ({ $p }; weaker evidence, as the stalls repeat regularly).
stalls-cover-fitted = Stalls cover { $share } of the time. Chance was not tested: a client's times were shifted to fit the stalls.

