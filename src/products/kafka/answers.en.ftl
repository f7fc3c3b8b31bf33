happened-becomes-the-controller = became the controller
happened-partition-takeover = { COUNT($count, "partition takeover") }
happened-truncation = { COUNT($count, "truncation") }
happened-offset-commits-fail = offset commits failed
kafka-collateral = healthy leaders also fail writes while they wait for a replica or hand partitions over
