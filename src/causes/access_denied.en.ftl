access-denied = access denied
    .claim = { $who } was denied access
    .meaning =
        The brokers do not accept the client's credentials, or no ACL allows its request. The brokers work as
        configured.
    .detected-by =
        Failed authentications and denials in the client's log, or for half a minute from one address in a broker's.
        Denied monitoring tools and scanners' broken handshakes do not count.
    .remedy = Correct the credentials, or grant that user the right that it lacks.

access-denied-login-claim = { $who } failed authentication
access-denied-permission-claim = { $who } was denied access{ KNOWN($topic) ->
   *[yes] {" "}to topic { $topic }
    [no] {""}
}
access-denied-login = Its credentials{ KNOWN($principal) ->
   *[yes] {" "}for { $principal }
    [no] {""}
} were missing or not accepted{ KNOWN($address) ->
   *[yes] {" "}at { $address }
    [no] {""}
}.
access-denied-permission = No ACL allowed { KNOWN($principal) ->
   *[yes] { $principal }
    [no] its user
} this operation{ KNOWN($topic) ->
   *[yes] {" "}on topic { $topic }
    [no] {""}
}.
