# For tests of swbench-faulty, whose backends are described in tests/faults/backends.c.
# shellcheck disable=SC2034 # the tests use these

CRASH=101 HANG=102 LOST_DEVICE=103 WRONG_SCORES=104 ONE_WRONG_SCORE=105 WRONG_LATER=106
NO_SCORES=107 EXIT=108 TOO_LARGE=109 CRASH_IN_PROBE=110 SLOW_PROBE=111 CRASH_AFTER_PROBE=112
SLOW=113

# The smallest useful sweep.
TINY=(--db-size 3 --repeats 2 --counters none)

swbench() {
    swbench-faulty "$@"
}

# statuses FILE
statuses() {
    jq --raw-output '[.records[].status] | join(" ")' "$1"
}

# eventually COMMAND...: waits up to ten seconds for it to succeed.
eventually() {
    for _ in {1..500}; do
        "$@" && return
        sleep 0.02
    done
    return 1
}
