story-fell-silent = stopped responding
story-declared-gone = { $host } declared it down
story-new-controller = { $host } became the controller
story-new-leaders = { COUNT($partitions, "partition") } got new leaders
story-new-coordinator = the group coordinator moved to broker { $successor }
story-rejoining = began to rejoin the in-sync replicas
