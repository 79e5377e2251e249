#!/usr/bin/env bats
# shellcheck disable=SC2154 # bats' `run` sets stderr

load common
load made_up

# commits FACTOR...: a folder with a file for each commit, in which opencl's speed takes the
# factors in turn. The files' names sort against their age.
commits() {
    mkdir -p nightly
    local i
    for ((i = 1; i <= $#; i++)); do
        made_up "nightly/$((99 - i)).json" "as_run(\"$i\") | .records[0] |= speed_times(${!i})
            | .runs[0] += {started: \"20$((10 + i))-01-01T00:00:00Z\", build: {commit: \"c$i\"}}"
    done
}

@test "history names the commit at which a lasting change began, and not a spike" {
    commits 1 1.01 0.6 0.99 1 0.8 0.81 0.79
    run -0 swbench history nightly
    equals "$output" 'commit c6
  slower by 20.0% than at c5, 40.0 to 32.0 GCUPS: opencl portable, query 100, work-group 64, Made-up GPU, workload w100
lasting changes began at 1 of 8 commits (threshold 5%)'

    run -0 swbench history nightly --threshold 30
    equals "$output" 'no lasting change in 8 commits (threshold 30%)'
}

# edit FILTER FILE...
edit() {
    local file
    for file in "${@:2}"; do
        jq "$1" "$file" >edited
        mv edited "$file"
    done
}

@test "a fall to another instruction set is a change" {
    commits 1 1 0.5 0.5 0.5
    edit '.records[].isa = "sse2"' nightly/*
    edit '.records[].isa = "avx512bw"' nightly/9[78].json
    run -0 swbench history nightly
    equals "${lines[0]}" 'commit c3'
    contains "${lines[1]}" '40.0 to 20.0 GCUPS: opencl portable, query 100'
}

@test "GPUs of one model are followed apart, though their ids change" {
    commits 1 1 0.5 0.5 0.5
    edit '.records |= [(.[1] | .device.id = .run + "a"), (.[0] | .device += {id: (.run + "b"), ordinal: 2})]' nightly/*
    run -0 swbench history nightly
    contains "${lines[1]}" '40.0 to 20.0 GCUPS: opencl portable, query 100, work-group 64, Made-up GPU #2,'
}

@test "an order file overrides the runs' times, and chooses the commits" {
    commits 1 1 1 0.8 0.8 0.8
    printf '%s\r\n' 'c6 subject' c5 '' unmeasured c3 c2 c1 >order
    run -0 swbench history nightly --order order
    equals "${lines[0]}" 'commit c3'
    contains "${lines[1]}" 'faster by 25.0% than at c5'
    contains "${lines[2]}" 'of 5 commits'

    echo other >order
    refuses 'order: no line starts with a commit' history nightly --order order
}

@test "runs of one commit make one point" {
    commits 1 1
    jq '.runs[0].label = "again"' nightly/98.json >again.json
    run -0 swbench history nightly again.json
    contains "$output" 'too few commits to show a lasting change: 2 of the 5'
}

@test "the figure marks the change, and shows names as typed" {
    commits 1 1 0.5 0.5 0.5
    # shellcheck disable=SC2016 # the backticks are the point
    sed -i 's/"c3"/"%s_`>x`"/' nightly/96.json
    run --separate-stderr -0 swbench history nightly -o figures
    equals "$stderr" figures/history.svg
    # shellcheck disable=SC2016
    grep -qF '%s_`>x`' figures/history.svg
    grep -qF -- '-50%' figures/history.svg
    [[ ! -e x ]]

    run --separate-stderr -0 swbench history nightly/98.json -o single/ --format png --keep-data
    equals "$stderr" single/history.png
    [[ -s single/history.png && -s single/history.dat ]]
}

@test "a folder without results is refused" {
    mkdir empty
    refuses 'empty holds no .json file' history empty
    refuses 'absent: No such file' history absent
    made_up a.json '.records[] |= failed("error")'
    refuses 'no record' history a.json
}

@test "one binary on many builds of a driver is followed by its revisions" {
    commits 1 1 1 0.5 0.5 0.5
    # shellcheck disable=SC2016 # jq's variable
    edit '.runs[0].build.commit = "same" | .runs[0].id as $n
        | .records[].device += {name: "llvmpipe (LLVM \($n).0)", driver: "Mesa \($n)"}' nightly/*
    run -0 swbench history nightly
    contains "$output" 'give each run --revision'

    edit '.runs[0] |= (.revision = "Mesa 1." + "1" * (.id | tonumber))' nightly/*
    run -0 swbench history nightly
    equals "${lines[0]}" 'revision Mesa 1.1111'
    contains "${lines[1]}" 'slower by 50.0% than at Mesa 1.111,'
    contains "${lines[2]}" 'the driver changed from Mesa 3 to Mesa 4'
    printf 'Mesa 1.%s\n' 111111 11111 '1111 subject' 111 11 1 >order
    run -0 swbench history nightly --order order
    equals "${lines[0]}" 'revision Mesa 1.111'
}

@test "a short hash as a revision is found in a list of whole ones" {
    commits 1 1 1 0.5 0.5 0.5
    edit '.runs[0] |= (.revision = .id + "abcdef")' nightly/*
    printf '%sabcdef0123456789\n' 6 5 4 3 2 1 >order
    run -0 swbench history nightly --order order
    equals "${lines[0]}" 'revision 3abcdef'
}

@test "a run keeps its revision and what steers it, and is resumed only at that revision" {
    local tiny=(run --backend scalar --db-size 3 --query-length 10 --repeats 1 -o r.json)
    LP_PERF=x OTHER=y swbench "${tiny[@]}" --revision v1
    holds r.json '.runs[0] | .revision == "v1" and .environment.LP_PERF == "x" and .environment.OTHER == null'
    validate r.json
    refuses "it is of the revision 'v1', not 'v2'" "${tiny[@]}" --resume --revision v2
}
