check-deletable = Topics can be deleted
    .otherwise = the deletion does nothing
check-not-recreated = Nothing recreates it first
    .otherwise = a running producer recreates it with the default partition count
check-data-can-go = Its data may be deleted
    .detail = Every unread record and every group's offsets are lost. Drain it first.
check-producers = Producers tolerate failed sends
    .detail = send() can block for 60 s meanwhile, and errors go to the future or callback, not to a catch block.
check-not-logged = No log gives { $key }. It must be { $safe }, or { $otherwise }.
check-safe = { $key }={ $safe }.
check-unsafe = { $key }={ $value }, so { $otherwise }.
