#!/usr/bin/env bats
# Builds swbench twice, so it is apart from `make test`.

load ../e2e/common
load ../e2e/library

# A repository of the working tree as it is now, committed or not.
setup_file() {
    export ORIGIN=$BATS_FILE_TMPDIR/origin.git
    git init --quiet --bare "$ORIGIN"
    local git=(git -C "$ROOT" --git-dir="$ORIGIN" --work-tree="$ROOT")
    "${git[@]}" add --all
    "${git[@]}" -c user.name=test -c user.email=test@localhost commit --quiet --message=Test
    COMMIT=$("${git[@]}" rev-parse HEAD)
    export COMMIT
}

setup() {
    enter_scratch
    # As a user has it: no outer make, and no swbench but the one that is installed.
    PATH="$PWD/my prefix/bin:${PATH#"$BUILD":}"
    unset BUILD MAKEFLAGS MAKELEVEL
    git clone --quiet "file://$ORIGIN" clone
}

build() {
    make --silent --jobs="$(nproc)" WERROR=1 "$@"
}

# runs_and_plots RUN_OPTION...
runs_and_plots() {
    equals "$(command -v swbench)" "$PWD/my prefix/bin/swbench"
    "$ROOT/scripts/bench.sh" swbench --preset quick "$@"
    cd swbench-results/*/ || return
    holds results.json ".runs[0].build.commit == \"$COMMIT\""
    contains "$(cat table.txt)" GCUPS
    grep -q '</svg>' figures/*.svg
}

backends_that_ran() {
    jq --raw-output '[.records[] | select(.status == "ok").backend] | unique | join(" ")' results.json
}

# every_workload_runs BACKENDS
every_workload_runs() {
    swbench run --workload all --preset ci --backend "$1" --work-group auto --repeats 1 -o all.json
    holds all.json "[.records[] | select(.status == \"ok\")] | group_by(.workload) |
        map(map(.backend) | unique | join(\",\")) == [range(4) | \"$1\"]"
}

@test "the tarball installs, uninstalls, and runs every backend with its source deleted" {
    build -C clone dist
    tar -xzf clone/build/swbench-*.tar.gz
    rm -rf clone

    build -C swbench-* install DESTDIR="$PWD/stage" PREFIX=/usr
    for file in bin/swbench include/swbench.h lib/{libswbench.so{,.0},pkgconfig/swbench.pc} \
        share/{man/man1/swbench.1,bash-completion/completions/swbench} \
        share/swbench/{schema.json,slurm/submit.sh} share/doc/swbench/docs/commands.md; do
        [[ -s stage/usr/$file ]]
    done
    build -C swbench-* uninstall DESTDIR="$PWD/stage" PREFIX=/usr
    equals "$(find stage ! -type d)" ''

    build -C swbench-* install PREFIX="$PWD/my prefix"
    rm -rf swbench-*
    write_example
    PKG_CONFIG_PATH="$PWD/my prefix/lib/pkgconfig" pkg-config --cflags --libs swbench | xargs cc example.c -o example
    LD_LIBRARY_PATH="$PWD/my prefix/lib" check_example simd opencl vulkan,simd
    runs_and_plots --db-size 100 --query-length 144,567 --work-group auto --repeats 3
    equals "$(backends_that_ran)" 'opencl parasail scalar simd vulkan'
    every_workload_runs opencl,simd,vulkan
    swbench run --backend fpga --db-size 3 --query-length 20 --repeats 1 -o fpga.json
}

@test "a clone built by clang with no optional library says what it lacks, and runs" {
    build -C clone install PREFIX="$PWD/my prefix" CC=clang \
        WITH_OPENCL=0 WITH_VULKAN=0 WITH_PAPI=0 WITH_PARASAIL=0 WITH_CFITSIO=0 WITH_VERILATOR=0
    rm -rf clone

    run -1 grep -iE 'opencl|vulkan|papi|parasail' <(ldd 'my prefix/bin/swbench')
    for part in OpenCL Vulkan PAPI parasail; do
        swbench devices | grep -qi "without.*$part"
    done
    runs_and_plots --db-size 100 --query-length 144,567 --repeats 3
    equals "$(backends_that_ran)" 'scalar simd'
    every_workload_runs scalar,simd
    holds results.json '.runs[0].build.compiler | startswith("clang")'
    holds results.json '[.records[].counters // {} | .[]] | unique == [null]'
}
