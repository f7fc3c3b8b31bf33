### files.rs

file-warning = { $path }: { $warning }
because-no-other-is-left = no other broker in these logs can be that one
because-hosts-are-named-so = the other hosts are named after their brokers in that way
because-its-logs-end-then = its logs end when the errors begin
because-it-stalled-then = it stalled when those sends failed
because-it-took-writes = messages were sent to it

### host_records.rs

record-of-no-host = not used: it is a host's own record, and no logs of that host are here. Put it beside them
