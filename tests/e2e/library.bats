#!/usr/bin/env bats
# The shared library as another program meets it. tests/differential/test_library.c
# tries its functions.
# shellcheck disable=SC2154 # bats' `run` sets stderr

load common
load library

LIBRARY=$BUILD/lib/libswbench.so

@test "the library exports what its header declares, and calls nothing that forks, exits or prints" {
    contains "$(objdump -p "$LIBRARY" | grep SONAME)" libswbench.so.0
    equals "$(nm --dynamic --defined-only --just-symbols "$LIBRARY")" \
        "$(grep -oE 'swbench_[a-z_]+\(' "$ROOT/library/swbench.h" | tr -d '(' | sort)"
    run -1 grep -E '^(v?fork|system|popen|_?exit|abort|puts|(__)?printf(_chk)?)@' \
        <(nm --dynamic --undefined-only --just-symbols "$LIBRARY")
}

@test "the manual's example finds and aligns what search does, in silence" {
    write_example
    cc -Wall -Wextra -Werror -I"$ROOT/library" example.c -L"$BUILD/lib" -lswbench -o example
    LD_LIBRARY_PATH=$BUILD/lib check_example simd scalar,simd
}
