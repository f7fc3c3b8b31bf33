no-fault-on = No fault found on { $hosts }
all-brokers = any of the { $brokers } brokers
no-fault-shown = These logs show no fault
summary-serious = { $host } logged a serious message{ $count ->
    [one] {""}
   *[other] {" "}{ TIMES($count) }
}. { $gist }
summary-more-serious = So did { $hosts }: see below.
summary-not-understood = { $hosts } logged { COUNT($errors, "error") } that mqdoctor does not know.
summary-paste-serious = This is serious. { $gist }
summary-paste-notable = { $gist } So few lines cannot show whether a host is faulty.
summary-paste-routine = { $gist } Healthy clusters log that too, but so few lines cannot show that a host is healthy.
summary-paste-unknown = mqdoctor does not know this message, and so few lines cannot show whether a host is faulty.
summary-too-little = There is too little data to judge { $hosts }.
summary-clears-nobody = { $no_fault }, but they are not enough to call any broker healthy.
summary-stray-errors = Clients logged { COUNT($attempts, "send error") }, too few or too routine to blame a host.
summary-listed =
    The largest backlog listed is { COUNT($messages, "message") }, of group { $name }. One listing cannot show whether that
    grows: run the command again in a minute.
