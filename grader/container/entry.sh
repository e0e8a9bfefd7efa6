#!/bin/sh
# The images' entry point: `grader`, with a font cache that is already built.
set -eu

# matplotlib ignores a cache in a folder that it cannot write to.
MPLCONFIGDIR=$(mktemp -d) || {
    echo "grader: /tmp is read-only; add --tmpfs /tmp" >&2
    exit 2
}
cp /opt/fonts/* "$MPLCONFIGDIR"
export MPLCONFIGDIR GRADER_ENGINE=none
[ -n "${GRADER_OUT:-}" ] || exec python -m grader "$@"

# Run as root for someone else: what it writes belongs to whoever owns the folder.
trap : INT
status=0
python -m grader "$@" || status=$?
find "$GRADER_OUT" -xdev -user root -writable -exec chown -h --reference="$GRADER_OUT" {} +
exit "$status"
