# For the tests of molecular dynamics.

# near ACTUAL EXPECTED TOLERANCE: both are lists of numbers.
near() {
    awk -v actual="$1" -v expected="$2" -v tolerance="$3" 'BEGIN {
        count = split(expected, right)
        wrong = count == 0 || split(actual, given) != count
        for (i = 1; i <= count; i++)
            wrong += given[i] ~ /n/ || (given[i] - right[i]) ^ 2 > tolerance ^ 2
        if (wrong)
            printf "expected: %s\nactual:   %s\nwithin:   %s\n", expected, actual, tolerance
        exit wrong > 0
    }'
}

# crystal PARTICLES ARGUMENT...
crystal() {
    swbench generate --workload md --problem lists --size "$@"
}
