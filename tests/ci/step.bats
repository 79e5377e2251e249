#!/usr/bin/env bats
# Builds swbench twice, so it is apart from `make test`.

load ../e2e/common

# A repository whose one commit is the working tree as it is now. Its builds are small and quick.
setup() {
    enter_scratch
    unset BUILD MAKEFLAGS MAKELEVEL
    export CFLAGS=-O0 WITH_OPENCL=0 WITH_VULKAN=0 WITH_PAPI=0 WITH_PARASAIL=0 WITH_CFITSIO=0 WITH_VERILATOR=0
    export GITHUB_STEP_SUMMARY=$PWD/summary.md
    git init --quiet project
    git -C "$ROOT" --git-dir="$PWD/project/.git" --work-tree="$ROOT" add --all
    git -C project -c user.name=test -c user.email=test@localhost commit --quiet --message=Base
    git -C project checkout --quiet .
}

@test "the CI step builds both sides, and fails with a summary when the scores change" {
    sed -i 's/scoring->gap_open/& + 1/' project/workloads/smith_waterman/reference.c
    run -1 git -C project diff --quiet
    run -1 project/scripts/ci-compare.sh HEAD --rounds 2 -- --backend scalar --query-length 30 \
        --repeats 3
    contains "$(cat summary.md)" '## swbench: regression'
    contains "$(cat summary.md)" '| scores changed |'
    contains "$output" "The base is commit $(git -C project rev-parse HEAD)"
}

@test "the CI step refuses an unknown commit, and shows a failed build's log" {
    run -2 project/scripts/ci-compare.sh no-such-branch
    contains "$output" "'no-such-branch' is no commit"
    CC=false run -2 project/scripts/ci-compare.sh HEAD
    contains "$output" 'Error 1'
    contains "$output" 'base does not build'
}
