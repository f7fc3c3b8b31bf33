wrong-address = wrong address
    .claim = { $who } used an address that did not answer
    .meaning =
        The client's first address (bootstrap.servers, or the name server's) is wrong, or a broker gives out an address
        that this client cannot reach (advertised.listeners, brokerIP1). A firewall looks the same.
    .detected-by =
        Sends cannot connect, from the client's start on, while no server shows any trouble.
    .remedy = Correct the client's address, or have the broker advertise one that its clients can reach.

wrong-address-unproven-claim = { $who } could not reach the cluster, perhaps because an address is wrong
wrong-address-entry = It could not connect to { KNOWN($address) ->
   *[yes] { $address }, where it asks for the brokers
    [no] any address at which it asks for the brokers
}.
wrong-address-advertised = The cluster answered it and sent it to { KNOWN($address) ->
   *[yes] { $address }
    [no] a broker
}, where it could not connect from its start on.
wrong-address-brokers-ran = The brokers were running then. A firewall would look the same.
wrong-address-unwatched = No broker's log covers that time, so the server there may simply have been down.
