### blocks.rs

line-too-long = 有一行超过 { $mib } MiB
record-too-long = 响应中有一个日志流或一条记录超过 { $mib } MiB；请缩短导出的时间范围，或按每行一条记录导出

### discover.rs

pipe-not-opened = 无法打开 { $shown }：{ $error }
pipe-not-read = 无法读取 { $shown }：{ $error }
pipe-too-long = { $shown } 是管道，且数据超过 { $mib } MiB。请先保存为文件
path-not-opened = 无法打开 { $path }：{ $error }。请指定日志目录、文件或压缩包

too-many-files = 其余部分超出了 { $limit } 个文件的上限；请缩小路径范围
directory-read-already = 链接指向已读取过的目录
special-file = 管道、套接字或设备文件
link-loop = 循环链接
file-not-opened = 无法打开：{ $error }

### unpack.rs

packed-too-deep = 压缩嵌套超过 { $layers } 层；请先解压
message-data = 消息数据，不是日志
empty-file = 空文件
binary-file = 二进制文件，不是日志
special-member = 压缩包内的链接或特殊文件
file-not-read = 无法读取：{ $error }
member-not-read = 无法读取：{ $error }；请先解压
archive-fails-its-checksum = 文件已损坏或不完整，其中的任何数字都可能有误，请重新复制
too-many-members = 包内文件超过 { $limit } 个
nested-zip-too-large = 嵌套的 zip 超过 { $mib } MiB；请先解压
unpacks-too-far = 解压后超过原大小的 { $times } 倍
packed-in-an-unknown-way = 未读取：不是文本，也不是 gzip、zstd、xz、bzip2、tar 或 zip 格式。如果其中有日志，请另存为文本
