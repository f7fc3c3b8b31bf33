group-refused-claim = { $who } was not allowed to read
group-refused-gist = no permission
group-refused-why = Its requests were refused for its credentials or permissions { TIMES($times) } in { $length }.
group-without-topic-claim = { $who } found no broker for { $topics }
group-without-topic-gist = no broker has { $topics }
group-without-topic-why =
    Its members logged { TIMES($times) } in { $length } that they know of no such topic, and read nothing from it.
    Usually the name is misspelt or the topic was never created, but a wrong name server looks the same.
