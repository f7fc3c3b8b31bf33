bursts-in-stalls = { $hits } of { $bursts } bursts of errors came during a stall. { $covered }
stalls-cover = Stalls cover { $share } of the time.
stalls-cover-tested = Stalls cover { $share } of the time ({ $p }).
stalls-cover-periodic = Stalls cover { $share } of the time ({ $p }; weaker evidence, as the stalls repeat regularly).
stalls-cover-fitted = That is no proof: a client's times were shifted to fit the stalls ({ $share } of the time).

