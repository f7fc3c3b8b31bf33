wrong-protocol = wrong protocol
    .claim = { $who } did not use the protocol that the brokers expect
    .meaning =
        One side uses TLS or SASL and the other does not, they differ in the SASL mechanism, or a certificate is not
        trusted. The client never gets as far as sending.
    .detected-by =
        Failed handshakes in the client's log, or connections that are closed at once while a broker says why. In a
        broker's log alone, only what no scanner sends counts.
    .remedy = Give the client the protocol, mechanism and trust store of the listener that it connects to.

wrong-protocol-tls-claim = { $who } failed the TLS handshake
wrong-protocol-closed-claim = { $who } could not connect, perhaps because it lacks TLS or SASL
wrong-protocol-why = It and the listener{ KNOWN($address) ->
   *[yes] {" "}at { $address }
    [no] {""}
} did not agree on TLS or SASL.
wrong-protocol-tls = Its TLS handshakes{ KNOWN($address) ->
   *[yes] {" "}with { $address }
    [no] {""}
} failed: a certificate is not trusted, has expired or has the wrong name, or only one side uses TLS.
wrong-protocol-closed = Its connections{ KNOWN($address) ->
   *[yes] {" "}to { $address }
    [no] {""}
} were closed at once. A listener that expects TLS or SASL does that, and so does a proxy with nothing behind it.
