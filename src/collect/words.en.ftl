collect-bad-target = { $text } is no host or pod name. Give [USER@]HOST or pod/NAME
collect-no-pod = no pod has the labels { $selector }. Check them, and --namespace
collect-cannot-run = cannot run { $program }: { $error }
collect-silent = it sent nothing for { $length }, so it was given up. --timeout waits longer
collect-no-logs = no log was found. Name an application's log with --include
collect-unreadable = may not read { $paths }. If logs are there, collect as the server's own user
