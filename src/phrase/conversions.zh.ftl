file-is-cut-off = 文件不完整，请重新复制
file-is-damaged = 文件已损坏或不完整，请重新复制
