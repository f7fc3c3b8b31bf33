chart-of = { $host } over time
chart-caption = { $zone }; a column is { $column }.
lane-stalls = stalls
lane-errors = errors
lane-puts = puts/s
legend-disk = slow flush
legend-put = put or queue stall
legend-gc = GC pause
legend-freeze = JVM paused
legend-away = down, refusing or out of sync
legend-errors = send errors
lane-messages = messages/s
legend-in = in
legend-out = out
lane-disk-wait = Disk wait
lane-io-wait = I/O wait
lane-steal = CPU steal
chart-hosts = { $are_several ->
    [yes] { $hosts } (the highest of any)
   *[no] { $hosts }
}
