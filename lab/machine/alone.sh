#!/bin/sh
# Runs after enter.sh, and hides what belongs to the other hosts and to the machine that records.
# Usage: alone.sh "PID..." COMMAND...
set -eu
for pid in $1; do
    mount -t tmpfs lab "/proc/$pid" || [ ! -d "/proc/$pid" ]
done
shift
for folder in /home /opt /root /sys/fs/cgroup /var/log; do
    [ ! -d "$folder" ] || mount -t tmpfs lab "$folder"
done
for tool in dmesg journalctl sar; do
    if path=$(command -v "$tool"); then
        mount --bind /bin/true "$path"
    fi
done
exec "$@"
