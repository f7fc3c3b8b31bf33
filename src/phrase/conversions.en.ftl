file-is-cut-off = it is cut off. Copy it again
file-is-damaged = it is damaged or cut off. Copy it again
