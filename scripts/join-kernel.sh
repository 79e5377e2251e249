#!/bin/sh
# Prints files as one source, with each `#include "PATH"` replaced by that file, since drivers
# cannot read our tree. The word VARIANT in such a path stands for the given variant.
# Usage: join-kernel.sh VARIANT FILE...
set -eu
variant=$1
shift

exec awk -v variant="$variant" '
function join(path,    line, parts, status) {
    while ((status = getline line <path) > 0) {
        if (line !~ /^#include "/) {
            print line
            continue
        }
        split(line, parts, "\"")
        sub(/VARIANT/, variant, parts[2])
        join(parts[2])
    }
    if (status < 0) {
        print "join-kernel.sh: cannot read " path >"/dev/stderr"
        exit 1
    }
    close(path)
}
BEGIN { for (i = 1; i < ARGC; i++) join(ARGV[i]) }' "$@"
