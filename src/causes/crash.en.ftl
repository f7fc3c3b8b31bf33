crash = crash
    .claim = { $who } crashed
    .meaning =
        The process ended without its shutdown steps: kill -9, the kernel's OOM killer, a JVM crash or the loss of the
        machine. The logs of the broker look the same for all four.
    .detected-by =
        The next start says that the last stop was unclean, or its file goes straight on to that start with no shutdown,
        or its log ends just as its host kills a JVM or a peer or a name server loses it. One client's refusals, a log
        that merely ends, and Kafka's recovery of an empty directory do not count.
    .remedy =
        Find who killed it in the kernel's and the supervisor's logs. Put them in the host's directory, with any hs_err
        file or `kubectl describe pod`, and mqdoctor reads them.

crash-recovered = { $times ->
    [one] It did not shut down cleanly: its next start ran store recovery.
   *[other] It did not shut down cleanly: its next start ran store recovery ({ TIMES($times) }).
}
crash-log-breaks-off = { $times ->
    [one] Its log ends suddenly, with no sign of a shutdown.
   *[other] Its log ends suddenly, with no sign of a shutdown ({ TIMES($times) }).
}
crash-killed = The shell of its start script reported SIGKILL, which is the signal that the kernel's OOM killer sends.
crash-did-not-unregister = Its connection to the name server closed although it had not unregistered, and it then refused connections.
crash-lost-later = Its peers lost it some time after its log ends.
crash-peers-refused = Its peers could no longer connect to it.
crash-or-stop = Without its last lines, a clean shutdown is possible too.
crash-likely = { $who } seems to have crashed
crash-went-down = { $who } went down
crash-find-the-killer =
    Find what ended it: check `journalctl -k` (OOM killer), supervisor or Kubernetes events, hs_err files and host uptime.
    .cost = none
crash-start-it = See if it runs, and start it if not.
    .cost = its recovery can take minutes
crash-stop-gently =
    Stop it with SIGTERM and allow it minutes to shut down. Give its container more memory than the heap.
    .cost = slower deployments
no-crash-shut-down = it ran its shutdown steps
no-crash-announced = it told the cluster that it was shutting down
no-crash-ran-on = the same process ran throughout

maybe-crash-unseen = the end of that run is in none of these files
maybe-crash = it was also down in that time, with no sign of a shutdown
