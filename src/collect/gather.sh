# shellcheck shell=sh disable=SC2015,SC3013 # dash, bash and busybox all have `-ef` and `-nt`.
# What `mqdoctor collect` feeds to `sh` on each host, after setting MODE, MINUTES, KEYS and INCLUDE.
# It writes nothing there, so it has no here-documents: some shells keep them in temporary files.
# Variables are global, so a function's names differ from those of the functions that it calls.

NL='
'

has() { command -v "$1" >/dev/null; }
say() { printf '%s %s\n' "$1" "$2"; }
briefly() { if has timeout; then timeout 2 "$@"; else "$@"; fi; }
as_text() { NAME=$1 awk 'NR == 1 { print "text " ENVIRON["NAME"] } { print "|" $0 }'; }
found_as() { printf '%s\n' "$found" | sed -n "s/^$1 //p"; }
recent() { find -L "$1" -maxdepth 1 -type f -mmin "-$MINUTES" ! -path "*$NL*"; }

describe_host() {
    say clock "$(date +%s)"
    say name "$(uname -n)"
    say zone "$(date +%z)"
    # Few images have `ip`, and `hostname -i` can wait for DNS.
    if has ip; then ip -o address | awk '$3 ~ /^inet/ { sub("/.*", "", $4); print $4 }'
    else awk '/32 host LOCAL/ { print last } { last = $2 }' /proc/net/fib_trie
    fi | awk '!/^(127\.|::1$|fe80:)/ && !seen[$0]++ { print "address " $0 }'
}

# Messages, and files that hold secrets. Segments are named by 20 digits, and RocketMQ's indexes by 17.
is_private() {
    case $1 in */commitlog/* | */consumequeue/* | */store/config/* | */version-2/*) return 0 ;; esac
    case ${1##*/} in *.conf | *.properties | hs_err_pid*) return 0 ;; esac
    digits=${1##*/} && digits=${digits%%[!0-9]*}
    # RocksDB keeps data in 000123.log, beside CURRENT.
    [ ${#digits} -ge 17 ] || { [ -n "$digits" ] && [ -e "${1%/*}/CURRENT" ]; }
}

is_log() {
    case ${1##*/} in
        *_traffic.*log* | *_metric* | *coldctr.*log* | *commercial.*log* | proxy_watermark.*) return 1 ;;
        *.log | *.log[.-]* | *.out | *.out[.-]*) return 0 ;;
        *) return 1 ;;
    esac
}

is_gc_log() { case -${1##*/} in *[._-]gc[._-]*) is_log "$1" ;; *) return 1 ;; esac; }

# What lies behind a closed directory may exist, so it is reported too.
may_read() {
    case $1 in *"$NL"* | [!/]* | '') return 1 ;; esac
    [ -r "$1" ] && { [ ! -d "$1" ] || [ -x "$1" ]; } && return
    nearest=$1
    while [ -n "$nearest" ] && [ ! -e "$nearest" ]; do nearest=${nearest%/*}; done
    if [ "$nearest" = "$1" ] || [ ! -x "$nearest/" ]; then say unreadable "$1"; fi
    return 1
}

# offer WORD PATH. The inode goes first, so that a file with two paths is taken once.
offer() {
    may_read "$2" && [ -f "$2" ] || return
    # tar cuts a name at `..`. Resolving /proc/PID/root would lead out of the container.
    case $2 in /proc/*) links=-L ;; *) links=-P ;; esac
    tidy=$(cd "$links" "${2%/*}/" && printf '%s/%s.' "${PWD%/}" "${2##*/}") && tidy=${tidy%.} || return
    case $tidy in *"$NL"*) return ;; esac
    printf '#%s %s %s\n' "$(stat -L -c %d:%i "$tidy")" "$1" "$tidy"
}

take() {
    if is_private "$1" || { [ -L "$1" ] && is_private "$(readlink -f "$1")"; }; then return; fi
    offer file "$1"
}

# The logs in $1 that reach into the period and whose names begin with $2, and the current ones however old.
scan() {
    may_read "$1" && [ -d "$1" ] || return
    recent "$1/" | while IFS= read -r log; do
        case ${log##*/} in "$2"*) is_log "$log" && take "$log" ;; esac
    done
    for log in broker store watermark stats namesrv proxy server controller state-change; do
        case $log.log in "$2"*) take "$1/$log.log" ;; esac
    done
    take_gc_logs "$1/$2"*gc*
}

take_gc_logs() {
    newest=
    for gc in "$@"; do
        is_gc_log "$gc" && [ -f "$gc" ] || continue
        if [ -z "$newest" ] || [ "$gc" -nt "$newest" ]; then newest=$gc; fi
        [ -z "$(recent "$gc")" ] || take "$gc"
    done
    [ -z "$newest" ] || take "$newest"
}

# With isolateLogEnable, or in a broker container, each broker has a folder of its own.
scan_rocketmq() {
    for folder in "$1" "$1"/*/ "$1"/otherdays/*/; do
        [ ! -d "$folder" ] || scan "${folder%/}" ''
    done
}

# A log that a server names or has open, with its rotations. The JVM fills in %p and %t.
take_family() {
    parent=${1%/*} stem=${1##*/}
    if is_gc_log "$1" || [ -n "$(recent "$1")" ]; then take "$1"; fi
    stem=${stem%%%*} && stem=${stem%.log*} && stem=${stem%.out}
    [ -n "$stem" ] || return
    for folder in "$parent" "$parent/otherdays" "${parent%/*}/otherdays/${parent##*/}"; do
        if [ "$folder" = "$parent" ] || [ -d "$folder" ]; then scan "$folder" "$stem"; fi
    done
}

find_crashes() {
    for report in "$1"/hs_err_pid*.log; do
        [ -z "$(recent "$report")" ] || offer crash "$report"
    done
}

# Sets $path to where this shell finds the process's $1: through its root, if that is another file.
locate() {
    case $1 in /*) path=$1 ;; *) path=$(readlink "$proc/cwd" || echo "$proc/cwd")/$1 ;; esac
    if [ -d "$proc/root/" ] && ! [ "$proc/root${path%/*}/" -ef "${path%/*}/" ]; then path=$proc/root$path
    elif [ -e "$proc/root$path" ] && ! [ "$proc/root$path" -ef "$path" ]; then path=$proc/root$path
    fi
}

# The main class is the first argument that is neither an option nor an option's value.
role_of() {
    while shift && [ $# -gt 0 ]; do
        case $1 in
            -cp | -classpath | --class-path | -p | --module-path | --add-opens | --add-exports | --add-modules)
                [ $# -gt 1 ] && shift; continue ;;
            -* | @*) continue ;;
            *.rocketmq.*.BrokerStartup | *.rocketmq.*.BrokerContainerStartup) echo rocketmq-broker ;;
            *.rocketmq.*.NamesrvStartup) echo rocketmq-namesrv ;;
            *.rocketmq.*.ProxyStartup) echo rocketmq-proxy ;;
            *.rocketmq.*.ControllerStartup) echo rocketmq-controller ;;
            kafka.Kafka | io.confluent.*.SupportedKafka) echo kafka ;;
            *.zookeeper.*.QuorumPeerMain | *.zookeeper.*.ZooKeeperServerMain) echo zookeeper ;;
        esac
        return
    done
}

follow_arguments() {
    previous=
    for argument in "$@"; do
        case $role:$previous in
            rocketmq-broker:-c | rocketmq-broker:--configFile | rocketmq-proxy:-bc)
                locate "$argument"; offer settings "$path" && named="$named rocketmq" ;;
            rocketmq-namesrv:-c | rocketmq-controller:-c) locate "$argument"; offer settings "$path" ;;
            kafka:kafka.Kafka | kafka:*.SupportedKafka) locate "$argument"; offer settings "$path" && named="$named kafka" ;;
            # In local mode the proxy's process is the broker too.
            rocketmq-proxy:-pm) case $argument in local | LOCAL) say running "rocketmq-broker ${proc##*/}" ;; esac ;;
        esac
        value=${argument#*=}
        case $argument in
            -Xloggc:*) locate "${argument#*:}"; take "$path"; take_family "$path" ;;
            -Xlog:*:file=*) value=${argument#*:file=}; locate "${value%%:*}"; take "$path"; take_family "$path" ;;
            -Duser.home=*) locate "$value/logs/rocketmqlogs"; may_read "$path" && scan_rocketmq "$path" ;;
            -Dkafka.logs.dir=* | -Dzookeeper.log.dir=*) locate "$value"; scan "$path" '' ;;
        esac
        previous=$argument
    done
}

follow_open_files() {
    may_read "$proc/fd" || return
    # One `ls`, because a broker can have 100,000 segments open.
    # shellcheck disable=SC2012
    ls -ln "$proc/fd/" | sed -n '/\/[0-9]*\.log$/d; /\.log/s/^l[^>]*> \//\//p' | while IFS= read -r open; do
        is_log "$open" && locate "$open" && take_family "$path"
    done
    for stream in "$proc/fd/1" "$proc/fd/2"; do
        [ -f "$stream" ] && locate "$(readlink "$stream")" && take "$path"
    done
    locate . && find_crashes "$path"
    locate /tmp && find_crashes "$path"
}

find_servers() {
    named='' sees=yes
    [ -r /proc/1/cmdline ] || sees=no
    if [ "$(id -u)" != 0 ] && grep -q ' /proc .*hidepid=[^0o]' /proc/mounts; then sees=no; fi
    for proc in /proc/[0-9]*; do
        read -r program <"$proc/comm" && [ "$program" = java ] || continue
        set -f
        # shellcheck disable=SC2046 # One argument a line.
        set -- $(tr '\n\0' '\1\n' <"$proc/cmdline")
        set +f
        role=$(role_of "$@")
        if [ -n "$role" ]; then
            say running "$role ${proc##*/}"
            follow_open_files
            follow_arguments "$@"
        # Before Linux 4.2 the line is cut there, and Kafka's class path is longer.
        elif [ "$(wc -c <"$proc/cmdline")" = 4096 ]; then sees=no
        fi
    done
    say sees-processes "$sees"
}

# Of several settings files, nothing tells which one a dead broker used.
offer_if_alone() {
    only=
    for candidate in "$@"; do
        [ -f "$candidate" ] || continue
        [ -z "$only" ] || [ "$only" -ef "$candidate" ] || return
        only=$candidate
    done
    offer settings "$only"
}

find_in_usual_places() {
    for home in "$HOME" /home/* /root; do
        scan_rocketmq "$home/logs/rocketmqlogs"
        scan_rocketmq "$home/logs/rocketmq"
    done
    take_gc_logs /dev/shm/*mq*_gc*
    take_gc_logs "$HOME"/*gc*
    set -- ${KAFKA_HOME:+"$KAFKA_HOME"} ${ROCKETMQ_HOME:+"$ROCKETMQ_HOME"} /opt/bitnami/kafka
    for base in "$HOME" /opt /usr/local /home/rocketmq; do
        set -- "$@" "$base"/kafka* "$base"/rocketmq* "$base"/*zookeeper*
    done
    for place in /var/log/kafka /var/log/zookeeper; do
        [ ! -d "$place" ] || scan "$place" ''
    done
    for place in "$HOME" /tmp "$@"; do find_crashes "$place"; find_crashes "$place/bin"; done
    for place in "$HOME" "$@"; do
        for output in "$place/nohup.out" "$place/bin/nohup.out"; do [ -z "$(recent "$output")" ] || take "$output"; done
    done
    for place in "$@"; do [ ! -d "$place/logs" ] || scan "$place/logs" ''; done
    case $named in *rocketmq*) ;; *) find_default_settings conf/broker.conf /etc/rocketmq/broker.conf "$@" ;; esac
    case $named in *kafka*) ;; *) find_default_settings config/server.properties /etc/kafka/server.properties "$@" ;; esac
}

# find_default_settings PATH_IN_AN_INSTALLATION PACKAGE'S_PATH INSTALLATION...
find_default_settings() {
    within=$1 packaged=$2
    shift 2
    for place in "$@"; do
        shift
        set -- "$@" "$place/$within" "$place/${within%/*}/kraft/${within#*/}"
    done
    offer_if_alone "$packaged" "$@"
}

find_included() {
    printf '%s\n' "$INCLUDE" | while IFS= read -r glob; do
        # shellcheck disable=SC2086 # The glob is to be expanded, and IFS keeps its spaces.
        case $glob in '') continue ;; /*) set -- $glob ;; *) set -- "$HOME"/${glob#\~/} ;; esac
        for match in "$@"; do
            if [ -d "$match" ]; then scan "$match" ''
            elif [ ! -e "$match" ] || [ -n "$(recent "$match")" ]; then take "$match"
            fi
        done
    done
}

# A value that runs over several lines is left out whole: its later lines can look like settings.
print_settings() {
    awk -v keys=" $KEYS " '
        { sub(/\r$/, ""); sub(/^[ \t]+/, ""); was_continued = continues }
        !was_continued && /^[#!]/ { next }
        { continues = match($0, /\\+$/) && RLENGTH % 2 }
        was_continued || continues || /\r/ || !match($0, /^[^ \t=:]+[ \t]*[=:][ \t]*/) { next }
        { value = substr($0, RLENGTH + 1); sub(/[ \t=:].*/, "") }
        index(keys, " " $0 " ") { print $0 "=" value }' "$1" | as_text "$1"
}

# The rest of a report holds the environment and pieces of memory.
print_crash() {
    awk '
        /^# (A fatal error has|There is insufficient memory)/ || /^#  (SIG[A-Z]+ |Internal Error|fatal error: OutOfMemory)/ ||
            /^-+ +(S U M M A R Y|T H R E A D) / || /^[Tt]ime: [A-Z][a-z][a-z] / { kept = kept $0 "\n" }
        /^(Command Line|java_command):/ &&
            match($0, / (kafka\.Kafka|org\.apache\.[a-z.]+((Broker|Proxy|Namesrv|Controller)Startup|QuorumPeerMain))/) {
            class = substr($0, RSTART, RLENGTH)
        }
        END { if (class) print kept "Command Line:" class }' "$1" | as_text "$1"
}

# The kernel repeats its own command line and audited ones, and systemd those of transient units.
without_commands() { grep -Eiv 'command line|audit|BOOT_IMAGE'; }

# Newest first, so that the time limit cuts off the oldest lines.
read_journal() {
    format=short-iso-precise
    briefly journalctl -q -n 0 -o "$format" >/dev/null || format=short-iso
    briefly journalctl -q -r -o "$format" --since "-${MINUTES}min" _TRANSPORT=kernel + _PID=1 | without_commands |
        grep -E '^[^ ]+ [^ ]+ (kernel: |systemd\[1\]: [^ ]+\.service:? .*(process exited|OOM killer|with result|timed out))' |
        head -n 20000 | awk '{ lines[NR] = $0 } END { for (n = NR; n; n--) print lines[n] }'
}

# Only recent versions have --since, and busybox has no -T.
read_dmesg() {
    read -r uptime _ </proc/uptime || return
    count=$(briefly dmesg | awk -F '[][]' -v from="$((${uptime%.*} - MINUTES * 60))" '
        count || $2 + 0 >= from + 0 { count++ } END { print count + 0 }')
    { briefly dmesg -T || briefly dmesg; } | tail -n "$count" | without_commands
}

# One group's only, since several would read as snapshots of one. In a container the top group is its own.
read_cpu_stat() {
    pid=$(found_as running | awk '/^(rocketmq-broker|kafka) / { print $2; exit }')
    group=$(awk -F : '$2 ~ /(^|,)cpu(,|$)/ || !$2 { sub(/^[^:]*:[^:]*:/, ""); print; exit }' "/proc/$pid/cgroup")
    for stat in "cpu$group" "$group" cpu ''; do
        grep -E '^(nr_periods|nr_throttled|throttled_[a-z]+) ' "/sys/fs/cgroup/$stat/cpu.stat" && return
    done
}

print_evidence() {
    found_as settings | while IFS= read -r file; do print_settings "$file"; done
    found_as crash | while IFS= read -r file; do print_crash "$file"; done
    journal=$(read_journal)
    printf '%s' "$journal" | as_text journal.txt
    case $journal in *' kernel: '*) ;; *) read_dmesg | as_text dmesg.txt ;; esac
    briefly sar -d -p -u -W | as_text sar.txt
    read_cpu_stat | as_text cpu.stat
}

# GNU tar takes any number of names on standard input. Not every busybox has -T.
print_archive() {
    [ -n "$(found_as file)" ] || return 0
    echo tar
    # shellcheck disable=SC2086 # One name a line.
    case $(tar --version) in
        *GNU*) found_as file | tr '\n' '\0' | tar -chf - --ignore-failed-read --no-unquote --null -T - ;;
        *) IFS=$NL; set -f; files=$(found_as file); tar -chf - $files ;;
    esac | if has gzip; then gzip -1; else cat; fi
}

main() {
    export LC_ALL=C S_TIME_FORMAT=ISO QUOTING_STYLE=literal
    unset TAR_OPTIONS GZIP CDPATH
    IFS=" " HOME=${HOME:-/}
    # Without one of these the host would seem to have no logs.
    for tool in awk find grep sed tar tr; do
        has "$tool" || { echo "$tool: not found" >&2; exit 127; }
    done
    exec 2>/dev/null
    echo 'mqdoctor-gather 1'
    describe_host
    renice -n 19 -p $$ >/dev/null
    # Not the idle class, which never gets a turn on the busy disk that is being diagnosed.
    ionice -c 2 -n 7 -p $$
    found=$({ IFS=$NL; find_servers; find_in_usual_places; find_included; } | awk '
        { key = $0 } /^#/ { if ($1 != "#") key = $1 $2; sub(/^[^ ]* /, "") } !seen[key]++')
    printf '%s\n' "$found" | sed '/^crash /d'
    if [ "$MODE" = gather ]; then print_evidence; print_archive; else echo end; fi
}

main </dev/null
