#!/usr/bin/env bats
# shellcheck disable=SC2154 # bats' `run` sets stderr

load common
load made_up

setup() {
    enter_scratch
    mkdir tmp
    export TMPDIR=$PWD/tmp
}

# stand_in NAME FACTOR...: a program that, like `swbench run`, writes results to its last argument.
# Its speed takes the factors in turn, and it logs its calls.
stand_in() {
    local name=$1 i
    for ((i = 2; i <= $#; i++)); do
        made_up "$name.$((i - 2)).json" ".runs[0].complete = true | .records[] |= speed_times(${!i})"
    done
    cat >"$name" <<END
#!/bin/bash
echo "$name \${*:1:\$#-1}" >>calls
cp "$name.\$(((\$(grep -c '^$name ' calls) - 1) % $(($# - 1)))).json" "\${!#}"
END
    chmod +x "$name"
}

@test "the binaries take turns at going first, and stop once the answer is clear" {
    stand_in old 1
    stand_in new 1
    run -0 swbench compare --paired old new -- --backend simd
    equals "${lines[-1]}" '3 same (threshold 5%, paired runs)'
    equals "$(cut -c1 calls | tr -d '\n')" noonnoonnoon
    equals "$(head -1 calls)" 'new run --preset ci --backend simd -o'
    equals "$(ls tmp)" ''
}

@test "the user's preset is the only one, and the runs' warnings are shown once" {
    stand_in old 1
    stand_in new 1
    echo 'echo progress >&2; echo "swbench: warning: odd input" >&2' | tee -a old >>new
    run -0 swbench compare --paired old new -- --preset quick
    equals "$(head -1 calls)" 'new run --preset quick -o'
    equals "$(grep -e progress -e warning <<<"$output")" 'swbench: warning: odd input'
}

@test "pairs show a small slowdown through a drift far larger" {
    stand_in old 1 0.5 0.7
    stand_in new 0.91 0.45 0.63
    run --separate-stderr -1 swbench compare --paired old new
    contains "${lines[-1]}" '3 slower'
}

@test "noise uses up the rounds and raises no alarm" {
    stand_in old 1
    stand_in new 0.6 1.3
    run -0 swbench compare --paired old new --rounds 8
    contains "${lines[-1]}" '3 too noisy to tell'
    equals "$(wc -l <calls)" 16
}

@test "a plain regression ends the rounds, though others are undecided" {
    stand_in old 1
    stand_in new 0.6 1.3
    for n in 0 1; do
        jq '.records[0] = (input.records[0] | .score_checksum = "x")' new.$n.json old.0.json >edited
        mv edited new.$n.json
    done
    run -1 swbench compare --paired old new
    contains "$output" '1 scores changed, 2 too noisy to tell'
    equals "$(wc -l <calls)" 12
}

@test "a binary that cannot run, refuses its options, dies or stops early is named" {
    stand_in old 1
    refuses 'old.0.json: cannot be run' compare --paired old old.0.json
    refuses "swbench: exited with status 2" \
        compare --paired old "$BUILD/swbench" -- --no-such-option

    stand_in new 1
    made_up new.0.json '.runs[0].complete = false'
    echo 'echo "disk full" >&2; exit 1' >>new
    run -1 swbench compare --paired old new
    contains "$output" 'new: exited with status 1: disk full'

    printf '#!/bin/sh\nkill -KILL $$\n' >new
    run -1 swbench compare --paired old new
    contains "$output" 'new: was killed'
    equals "$(ls tmp)" ''
}

@test "real binaries are run, and each side's records are its own" {
    printf '#!/bin/sh\nexec swbench "$@" --query-length 30,40\n' >new
    chmod +x new
    run --separate-stderr -0 swbench compare --paired "$BUILD/swbench" new --rounds 2 \
        --threshold 100 -- --backend scalar --db-size 20 --query-length 30 --repeats 3
    contains "$stderr" 'round 2 of at most 2'
    [[ ${lines[2]} =~ scalar.*query\ 30.*\ [0.]*[1-9][0-9.]*\ +[0.]*[1-9][0-9.]*\ +[-+][0-9.]+% ]]
    [[ ${lines[3]} =~ scalar.*query\ 40.*\ added$ ]]
    # Which of these it is depends on the machine's load.
    [[ ${lines[4]} =~ ^1\ (same|faster|too\ noisy\ to\ tell),\ 1\ added\ \( ]]
}

@test "paired runs judge a cost too" {
    stand_in old 1
    stand_in new 1
    made_up old.0.json '.runs[0].complete = true | .records[].compile_s = 1'
    made_up new.0.json '.runs[0].complete = true | .records[].compile_s = 2'
    run --separate-stderr -1 swbench compare --paired old new --metric rate,compile
    equals "${lines[-1]}" '3 costlier, 3 same (threshold 5%, 50% for compile time, paired runs)'
    equals "$(wc -l <calls)" 12
}
