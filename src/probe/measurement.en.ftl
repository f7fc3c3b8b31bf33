probe-result-damaged = it is a damaged probe result: { $error }
probe-result-too-new = it is a probe result of format { $probe_format }, which needs a newer mqdoctor
probe-run-damaged = line { $line } is a damaged run. Fix or delete it
probe-file-system = file system
probe-device = device
probe-kernel = kernel
probe-file-size = file size
