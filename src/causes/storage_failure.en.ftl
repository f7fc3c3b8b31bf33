storage-failure = storage failure
    .claim = { $who } had a storage failure
    .meaning =
        An operation on the store failed with an error other than a lack of space or descriptors: a bad device, a file
        system gone read-only, or on Windows a file that another process holds. Kafka takes the whole directory offline
        for any of them.
    .detected-by =
        A failed log directory, an I/O error or a failed force, with no `No space left` or `Too many open files` beside
        it.
    .remedy = Read the exception under the cited line, and the kernel's log.

storage-failure-why = { KNOWN($exception) ->
   *[yes] An operation on its files failed with `{ $exception }`.
    [no] An operation on its files failed, and not from a lack of space or descriptors.
}
storage-failure-replace = If the disk is failing, replace it.
    .cost = messages that have no other replica must be consumed or copied off first, or they are lost
storage-failure-look = Look for I/O errors in `dmesg` and in the device's SMART data, and for another process that holds the file.
    .cost = none
error-stored = The master has stored the message, so sending it again duplicates it. It comes as a status, not an exception.
