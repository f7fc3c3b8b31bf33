#!/bin/sh
# A stand-in for kubectl, written from its documentation. Each pod is a folder beside this file's directory, and is
# the HOME of its commands. It may hold .labels (key=value, one a line), .current, .previous and .describe.
pods=$(cd "$(dirname "$0")/.." && pwd)
fail() { printf '%s\n' "$1" >&2; exit 1; }
verb='' pod='' selector='' log=.current
while [ $# -gt 0 ]; do
    case $1 in
        --) shift; break ;;
        -l | --selector) selector=$2; shift ;;
        --selector=*) selector=${1#*=} ;;
        -p | --previous) log=.previous ;;
        -o | -n | -c | --namespace | --context | --since) shift ;;
        -i | --timestamps | --since=* | --namespace=* | --context=* | pod | pods) ;;
        -*) fail "error: unknown flag: $1" ;;
        *) if [ -z "$verb" ]; then verb=$1; else pod=${1#pod/}; fi ;;
    esac
    shift
done
if [ "$verb" = get ]; then
    for folder in "$pods"/*; do
        [ -f "$folder/.labels" ] || continue
        printf '%s' "$selector" | tr , '\n' | grep -qvxFf "$folder/.labels" || printf 'pod/%s\n' "${folder##*/}"
    done
    exit 0
fi
{ [ -n "$pod" ] && cd "$pods/$pod" 2>/dev/null; } || fail "Error from server (NotFound): pods \"$pod\" not found"
case $verb:$log in
    exec:*) HOME=$PWD exec "$@" ;;
    logs:.current) [ ! -f .current ] || cat .current ;;
    logs:*) cat .previous 2>/dev/null || fail "Error from server (BadRequest): previous terminated container \"$pod\" in pod \"$pod\" not found" ;;
    describe:*) cat .describe 2>/dev/null || printf 'Name:         %s\nContainers:\n' "$pod" ;;
    *) fail "error: unknown command \"$verb\" for \"kubectl\"" ;;
esac
