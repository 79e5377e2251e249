# Helpers for the end-to-end tests. A test file starts with `load common`.
# shellcheck disable=SC2154 # bats' `run` sets status, output and stderr

bats_require_minimum_version 1.5.0

ROOT=$(cd "$BATS_TEST_DIRNAME/../.." && pwd)
BUILD=${BUILD:-$ROOT/build}
PATH=$BUILD:$PATH
# A container may have no locale, and gnuplot then warns of its own degree sign.
export LANG=${LANG:-C.UTF-8}
# The tests do the same whether or not `make sycl` has been run.
export SWBENCH_SYCL_PLUGIN=none

# Each test starts in an empty folder. A file that defines its own setup calls this.
enter_scratch() {
    cd "$BATS_TEST_TMPDIR" || return
}

setup() {
    enter_scratch
}

# contains TEXT PART
contains() {
    [[ $1 == *"$2"* ]] || {
        printf 'expected to find: %s\nin: %s\n' "$2" "$1"
        return 1
    }
}

# equals ACTUAL EXPECTED
equals() {
    [[ $1 == "$2" ]] || {
        printf 'expected: %s\nactual:   %s\n' "$2" "$1"
        return 1
    }
}

# refuses CAUSE ARGUMENT...: swbench exits with 2, and prints only one line, which names the cause.
refuses() {
    local cause=$1
    shift
    run --separate-stderr -2 swbench "$@"
    contains "$stderr" "$cause"
    equals "${#stderr_lines[@]}" 1
    equals "$output" ''
}

# holds FILE FILTER: the jq filter is true of the JSON file.
holds() {
    jq --exit-status "$2" "$1" >/dev/null || {
        printf 'not true of %s: %s\n' "$1" "$2"
        return 1
    }
}

# validate FILE: it follows the schema. A Python that comes first on the PATH may lack the package.
validate() {
    /usr/bin/python3 -m jsonschema --instance "$1" "$ROOT/results/schema.json"
}

# Leaves a locale named comma, which writes 1,0 for 1.0, in the current folder.
make_comma_locale() {
    printf 'LC_NUMERIC\ndecimal_point ","\nthousands_sep "."\ngrouping 3\nEND LC_NUMERIC\n' >source
    localedef --force --quiet --inputfile=source ./comma || [[ -s comma/LC_NUMERIC ]]
}
