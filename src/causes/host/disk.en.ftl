device-slow = The host's samples agree: requests to { $device } took up to { $wait } in that time.
device-shared =
    It was saturated by { $written } of writes a second, while the broker stored at most { $own }. Something else is
    writing to it, so replacing it would not help.
device-hung = The kernel reports a wait of at least { $wait } in that time.
device-failed = The kernel reports I/O errors on { $device } at that time.
devices-quiet = But no device in the host's samples took over { $longest } in that time. { $is_only_inferred ->
    [yes] Unless the store is on a network file system, look at the link to its peers.
   *[no] The store may be on a network file system, or under a cgroup's I/O limit.
}

host-find-the-writer = Find the other writer with `pidstat -d 1` or `iotop -o`, and stop it or move it to another disk.
    .cost = that work is interrupted
host-check-the-device =
    If { $device } holds the store, check its SMART data or its volume's IOPS limit, and whether other hosts share it.
    .cost = none
host-repair-the-device =
    If { $device } holds the store, stop the broker and copy off what can be read. Then check the file system or replace
    the device.
    .cost = the broker is down until then, and with it any data that has no other copy; a repair can drop damaged files
