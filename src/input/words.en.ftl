### blocks.rs

line-too-long = a line is longer than { $mib } MiB
record-too-long = one stream or record of the reply is larger than { $mib } MiB; export a shorter period, or one record to a line

### discover.rs

pipe-not-opened = cannot open { $shown }: { $error }
pipe-not-read = cannot read { $shown }: { $error }
pipe-too-long = { $shown } is a pipe of over { $mib } MiB. Save it to a file first
path-not-opened = cannot open { $path }: { $error }. Give a log directory, file or archive

## Why a file is skipped.

too-many-files = the rest of it, past the limit of { $limit } files; give a narrower path
directory-read-already = a link to a directory that is already read
special-file = a pipe, socket or device
link-loop = a link loop
file-not-opened = cannot be opened: { $error }

### unpack.rs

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
