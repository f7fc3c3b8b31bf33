column-host = Host
column-broker = Broker
column-verdict = Verdict
column-puts = Puts/s
column-slow-flushes = Slow flushes
column-longest-gc = Longest GC
column-isr-drops = ISR drops
column-fencings = Fencings
column-longest-freeze = Longest freeze
column-longest-put = Longest put
column-queue-depth = Queue depth
column-disk-use = Disk use
column-downtime = Downtime
column-send-errors = Send errors
count-and-longest = { KNOWN($longest) ->
   *[yes] { $count }, max { $longest }
    [no] { $count }
}
percent = { $percent }%
none = none
not-back = not back
verdict-faulty = FAULTY
alarm = { $host }: { $verdict }. { KNOWN($wording) ->
   *[yes] It logged: { $wording }
    [no] Its logs are missing, unreadable or silent for this period.
    }
verdict-warning = warning
verdict-healthy = healthy
role-and-id = { $title } { $id }
name-and-role = { $name } { $title }
name-and-new-role = { $name }, now { $is_replica ->
    [yes] slave
   *[no] master
    }
role-and-others = { $role } +{ $others }
more-hosts = { COUNT($count, "more host") } { $verdict }: { $hosts }.
role-title = { $role }
figures-period = The table's figures are for { $period }.
figures-left-out = It has none for { $hosts }, whose problems came at another time.
