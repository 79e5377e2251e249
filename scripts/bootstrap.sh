#!/bin/sh
# From a fresh Debian or Ubuntu machine to a result, in one command.
set -eu
cd "$(dirname "$0")/.."

usage='Usage: scripts/bootstrap.sh bench|test

Installs the packages that are missing, builds swbench, and then
  bench   runs the preset quick on every device; the table, JSON and figures go to swbench-results/
  test    runs the tests'

run_make() {
    make --no-print-directory --jobs="$(nproc)" "$@"
}

case "$*" in
bench)
    # A machine that cannot have everything still benchmarks what it has.
    scripts/install-packages.sh build optional || {
        scripts/install-packages.sh build
        echo "swbench: going on without them; 'build/swbench devices' says what is left out" >&2
    }
    # The compiler's complaints still show, on standard error.
    echo 'swbench: building' >&2
    run_make all >/dev/null
    run_make bench
    ;;
test)
    scripts/install-packages.sh build optional test
    run_make --output-sync=target test
    ;;
-h | --help)
    echo "$usage"
    ;;
*)
    echo "swbench: bootstrap.sh takes one argument, bench or test" >&2
    exit 2
    ;;
esac
