too-many-open-files = too many open files
    .claim = { $who } ran out of file descriptors
    .meaning =
        Every connection and every segment file takes a descriptor. At the limit, new connections are not accepted while
        old ones go on working, and Kafka treats a failure to open a file as a failed disk.
    .detected-by = `Too many open files` in a server's log or standard output.
    .remedy = Raise the limit, and find out whether sockets or files used it up.

open-files-why = It could not open another file or socket.
open-files-raise-the-limit =
    As root, double the limit that /proc/PID/limits shows: `prlimit --pid PID --nofile=LIMIT`. If its store went offline
    too, it still needs a restart.
    .cost = a little kernel memory
open-files-look =
    See what holds them: `ls -l /proc/PID/fd`. If it is sockets, `mqdoctor fanout` says whether that number is normal.
    .cost = none
open-files-unit = Set LimitNOFILE in the service's unit.
    .cost = none
