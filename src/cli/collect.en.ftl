collect-progress = { $host }: { COUNT($logs, "log") }
collect-problem = warning: { $host }: { $problem }
collect-same-name = two targets are both called { $host }, and would share a folder. Give one of them
collect-nothing = no log was collected, so nothing was written
collect-done = Wrote { $path }. Next: mqdoctor { $path }
collect-script-follows = Each `sh` reads this script from its standard input:
reading-this-host = Reading the logs of this host, in { $directories }.
no-logs-on-this-host = No RocketMQ or Kafka log was found on this host. Give a PATH.
