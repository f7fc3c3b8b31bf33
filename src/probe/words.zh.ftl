### measurement.rs

probe-result-damaged = 这份磁盘测试结果已损坏：{ $error }
probe-result-too-new = 这份磁盘测试结果的格式版本为 { $probe_format }，需要更新版本的 mqdoctor
probe-run-damaged = 第 { $line } 行的测试记录已损坏。请修正或删除该行
probe-file-system = 文件系统
probe-device = 设备
probe-kernel = 内核
probe-file-size = 文件大小

### mod.rs

probe-no-directory = { $place } 不是目录。请指定待测磁盘上的目录，例如 Broker 的存储目录
probe-cannot-examine = 无法检查 { $place }：{ $error }
probe-cannot-write = 无法写入 { $place }：{ $error }
probe-does-not-fit = { $place } 只剩 { $free }，放不下 { $size } 的文件。请调小 --size
probe-crosses-a-mark =
    { $size } 的文件会使 { $place } 的使用率超过 { $mark }，RocketMQ Broker 届时会开始删除或拒收消息。请调小 --size；
    如果没有 Broker 使用这块磁盘，可加 --ignore-marks
probe-will-fill = 将在 { $place } 中把 { $size } 的文件写 { $runs } 遍。{ probe-leaves-nothing }
probe-will-append =
    将向 { $place } 中 { $size } 的文件每秒写入 { $appends_per_second } 次，每次 { $append_bytes } 字节，
    持续 { $seconds } s。{ probe-leaves-nothing }
probe-leaves-nothing = 该文件是匿名文件，即使进程被杀也不会有残留。
probe-in-memory = 警告：这是内存文件系统，测不到任何磁盘。
