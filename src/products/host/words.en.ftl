### manifest.rs

manifest-too-new = a later mqdoctor wrote this manifest, so it was not used. Upgrade to read it

### samples.rs

samples-without-times = its samples have no times, so they cannot be matched with the logs. Run iostat or vmstat with -t
