### manifest.rs

manifest-too-new = 这份清单由更新版本的 mqdoctor 写入，未被使用。请升级后再读取

### samples.rs

samples-without-times = 采样没有时间，无法与日志对照。运行 iostat 或 vmstat 时请加上 -t
