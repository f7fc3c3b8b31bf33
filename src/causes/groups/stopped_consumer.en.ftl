stopped-consumer = stopped consumer
    .claim = { $who } stopped reading
    .meaning =
        The group fetches nothing while its topic is still written to. Its application is down, or has shut its consumer
        down. What it has not read is deleted when retention runs out.
    .detected-by =
        A group that was reading fetches nothing for two minutes of RocketMQ's stats.log, or for one after its last member
        left. A group that stops and catches up regularly is a batch job, and no fault.
    .remedy = Start the application again.

stopped-on-one-broker-claim = { $who } stopped reading from { $host }
stopped-gist = { $written }/s in, none out
stopped-why = It had { $written } new messages a second to read from { $topic }, and fetched none for { $length }.
stopped-emptied = Its last member left at { $time }.
stopped-nobody-there = it had no member left
stopped-members-unknown = no line shows that its members left, so they may hang, or read from a slave whose log is missing
