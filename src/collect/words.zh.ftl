collect-bad-target = { $text } 不是主机名或 Pod 名。请写 [USER@]HOST 或 pod/NAME
collect-no-pod = 没有 Pod 带有标签 { $selector }。请检查标签和 --namespace
collect-cannot-run = 无法运行 { $program }：{ $error }
collect-silent = { $length } 内没有任何输出，已放弃。可用 --timeout 延长等待
collect-no-logs = 没有找到日志。应用的日志请用 --include 指定
collect-unreadable = 没有权限读取 { $paths }。如果日志在那里，请以服务的运行用户收集
