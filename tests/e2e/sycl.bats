#!/usr/bin/env bats
# The C side of the SYCL backend, on tests/mocks/sycl_plugin.c. `make test-sycl` has the rest.
# shellcheck disable=SC2154 # bats' `run` sets output and stderr

load common

MOCK=$BUILD/tests/mocks/libsycl_plugin.so
SMALL=(--query-length 20 --db-size 5 --repeats 1 --work-group 64)

# A copy of the program, with no plug-in beside it.
setup() {
    enter_scratch
    unset SWBENCH_SYCL_PLUGIN ZE_AFFINITY_MASK CUDA_VISIBLE_DEVICES
    install -D "$BUILD/swbench" bin/swbench
    PATH=$PWD/bin:$PATH
}

@test 'without the plug-in, only those who ask for sycl hear of it' {
    refuses 'make sycl' run --backend sycl
    echo '{"preset_version": 1, "sweep": {"backend": ["scalar", "sycl"]}}' >preset.json
    run --separate-stderr -0 swbench run --preset preset.json "${SMALL[@]}" -o r.json
    [[ $stderr != *sycl* ]]
}

@test 'the plug-in is found where it is built and where it is installed' {
    for folder in bin lib/swbench; do
        install -D "$MOCK" "$folder/libswbench-sycl.so"
        run -0 swbench devices --backend sycl
        contains "$output" Hopper
        SWBENCH_SYCL_PLUGIN=none refuses 'plug-in is missing' run --backend sycl
        rm "$folder/libswbench-sycl.so"
    done
}

@test 'a plug-in that is broken or stale is refused' {
    echo text >bin/libswbench-sycl.so
    refuses 'cannot load the plug-in' run --backend sycl
    echo 'const unsigned long long swbench_sycl_plugin = 1;' | cc -shared -x c -o bin/libswbench-sycl.so -
    refuses 'built from other sources' run --backend sycl
}

@test 'the Level Zero and OpenCL views of a GPU are one device' {
    SWBENCH_SYCL_PLUGIN=$MOCK swbench devices --backend sycl --json >d.json
    holds d.json '[.backends[0].devices[].id[:12]] ==
        ["a1000000-000", "a2000000-000", "a2000000-000", "a1000000-000", "0000:3b:00.0"]'
    holds d.json '[.backends[0].devices[0, 3].name] == ["Arc via Level-Zero", "Arc via OpenCL Graphics"]'
}

@test 'what the plug-in refuses becomes a status and a reason' {
    export SWBENCH_SYCL_PLUGIN=$MOCK
    run -1 swbench run --backend sycl --device Hopper "${SMALL[@]}" -o r.json
    holds r.json '.records[0] | .status == "error" and (.reason | contains("it is a mock"))'
    run swbench run --backend sycl --device Hopper --subgroup-size 8 "${SMALL[@]}" -o 8.json
    holds 8.json '.records[0] | .status == "unsupported" and (.reason | contains("no sub-groups of 8"))'
}

@test 'programs are written without SYCL, whole and with their constants' {
    run -0 swbench kernels --backend sycl --query-length 567 --db-size 10 --gap-open 13 \
        --work-group auto --subgroup-size 16 -o out
    contains "$output" 'sycl on dg2 (a stand-in, not present)'
    grep -x '#define SUBGROUP_SIZES 16' out/*/1-search-int16.cpp
    grep '^#define DEFAULT_CONSTANTS .*/\* GAP_OPEN \*/ 13,' out/*/1-search-int16.cpp
    run -1 grep '^#include "' out/*/1-search-int16.cpp
}
