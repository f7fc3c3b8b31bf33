no-log-covers-it = no { $log } covers all of that time
its-own-logs-say = Its own logs say why: { $claim }.
it = it
went-to-others = { $attempts } of the send errors name { $hosts }, but the cause is not there: { $mechanism }.
