## Why a file is skipped.

packed-too-deep = packed more than { $layers } layers deep; unpack it first
message-data = message data, not a log
empty-file = empty
binary-file = binary, not a log
special-member = a link or special file inside an archive
file-not-read = cannot be read: { $error }
member-not-read = cannot be read: { $error }; unpack it first
archive-fails-its-checksum = it is damaged or cut off, so any figure from it may be wrong. Copy it again
too-many-members = more than { $limit } members
nested-zip-too-large = a nested zip over { $mib } MiB; unpack it first
unpacks-too-far = it unpacks to over { $times } times its size
packed-in-an-unknown-way = not read: it is no text, nor packed with gzip, zstd, xz, bzip2, tar or zip. If it holds logs, save them as text
