missing-all-logs = No logs from { $hosts }. Fetch { $files }.
missing-log = No { $log } from { $hosts }, so { $consequence }.
missing-most-of-log =
    The { $log } of { $hosts } has none of its once-a-minute lines, so it may be incomplete. Fetch the whole file.
missing-period = The { $log } of { $hosts } does not cover the incident, so { $consequence }.
missing-clients =
    No client log, so failed sends cannot be counted: brokers do not log them. Fetch { $files } from a producer's host.
missing-brokers = No logs from the brokers, so none of them can be judged.
missing-application-log =
    No application log from { $hosts }, so it is not known which sends finally failed and which succeeded on a retry.
missing-dropped-lines = The client on { $hosts } dropped log lines under load, so the real counts may be higher.
missing-gc-dates =
    The GC log of { $hosts } has no dates, so its pauses cannot be matched with anything. Add -XX:+PrintGCDateStamps, or
    from JDK 9 the `time` decorator to -Xlog.
missing-gc-owner =
    { $files } could belong to more than one JVM on its host, and was not used. Give only the broker's.
missing-zone = Nothing shows the time zone of { $hosts }. Give it with --tz, or add that host's GC log.
missing-more-files = { COUNT($files, "more file") } had problems too; --format json lists every file.
missing-whole-logs = To judge a broker, fetch { $files } from it.
missing-later-logs = { $up_to_now ->
    [yes] { $host } has been silent since { $time }, for { $length }. It may be down.
   *[no] The logs of { $host } stop at { $time }, { $length } before its peers'. It may be down, or they were copied early.
    }
setting-unapplied = { $key } is { $running }, and { $filed } in the file
missing-settings-differ = { $host } logged other settings than its file has: { $settings }.
missing-process = No broker was running on { $hosts } when the logs were collected.
checked-notices = All other warnings and errors, against the catalogue.
checked-groups = Consumer groups that keep up: { $groups }.
checked-groups-in-part = No fault was logged about { $groups }, but these logs do not show the backlog.
missing-in-pods =
    These logs came from pods, whose files are not in their output. Copy those with `kubectl cp POD:DIRECTORY POD`, and
    add `kubectl logs POD --previous` for a container that restarted.
missing-namesakes =
    { $hosts } ran as broker { $id } at the same time. A line about that id counts for the host whose name begins like
    that of the host that logged it, or for none. If these are two clusters, put each in a directory of its own.
missing-lines = The { $log } of { $hosts } is empty, or has no line that mqdoctor can use.
