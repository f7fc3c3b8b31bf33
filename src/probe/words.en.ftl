### measurement.rs

probe-result-damaged = it is a damaged probe result: { $error }
probe-result-too-new = it is a probe result of format { $probe_format }, which needs a newer mqdoctor
probe-run-damaged = line { $line } is a damaged run. Fix or delete it
probe-file-system = file system
probe-device = device
probe-kernel = kernel
probe-file-size = file size

### mod.rs

probe-no-directory = { $place } is not a directory. Give one on the disk to test, such as the broker's store
probe-cannot-examine = cannot examine { $place }: { $error }
probe-cannot-write = cannot write in { $place }: { $error }
probe-does-not-fit = a file of { $size } does not fit in { $place }, which has { $free } free. Give a smaller --size
probe-crosses-a-mark =
    a file of { $size } would take { $place } past { $mark } full, where a RocketMQ broker starts deleting or refusing
    messages. Give a smaller --size, or --ignore-marks if no broker uses this disk
probe-will-fill = Writing a file of { $size } { COUNT($runs, "time") } in { $place }. { probe-leaves-nothing }
probe-will-append =
    Writing { $append_bytes } bytes { $appends_per_second } times a second for { $seconds } s, into a file of { $size }
    in { $place }. { probe-leaves-nothing }
probe-leaves-nothing = The file has no name, so nothing is left even after a kill.
probe-in-memory = warning: that is a file system in memory, so this tests no disk.
