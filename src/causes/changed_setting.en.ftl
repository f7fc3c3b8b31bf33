changed-setting = changed setting
    .claim = { $who } failed sends after a setting was changed
    .meaning = A setting of a running broker was changed, and it began to refuse sends.
    .detected-by = Errors that no other cause explains begin within 35 s of a logged change on the broker that they name.
    .remedy = Set it back, unless the refusals were intended.

changed-setting-claim = { $who } failed sends after { $key } was changed
changed-setting-why = { COUNT($attempts, "send error") } began just after the change at { $time }: { $change }.
read-only-check = Ask whether it was drained on purpose, and whether that is still needed.
    .cost = none
read-only-why =
    It was read-only for { $length }. Sends fail meanwhile for any topic that has queues nowhere else; a client log
    would show whether there is one.
read-only-claim = { $who } was set to refuse writes
changed-setting-undone = They ended when it was changed again at { $time }.
changed-setting-undo = Unless these refusals were intended, set it back to its old value.
    .cost = you lose what the change was made for
