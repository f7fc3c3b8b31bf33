changed-setting = changed setting
    .claim = { $who } failed sends after a setting was changed
    .meaning = A setting of a running broker was changed, and it began to refuse sends.
    .detected-by = Errors that no other cause explains begin within 35 s of a logged change on the broker that they name.
    .remedy = Set it back, unless the refusals were intended.

changed-setting-claim = { $who } failed sends after { $key } was changed
changed-setting-why = { COUNT($attempts, "send error") } began just after the change at { $time }: { $change }.
changed-setting-undone = They ended when it was changed again at { $time }.
changed-setting-undo = Unless these refusals were intended, set it back to its old value.
    .cost = you lose what the change was made for
