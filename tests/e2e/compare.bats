#!/usr/bin/env bats
# shellcheck disable=SC2154 # bats' `run` sets stderr

load common
load made_up

setup() {
    enter_scratch
    made_up base.json .
}

# compares STATUS TALLY FILTER [OPTION...]: the base against its copy changed by the filter.
compares() {
    made_up new.json "$3"
    run --separate-stderr "-$1" swbench compare base.json new.json "${@:4}"
    equals "${lines[-1]% (threshold*}" "$2"
}

@test "equal results are the same" {
    compares 0 '3 same' .
}

@test "a slowdown fails, with its size and an interval around it" {
    compares 1 '1 slower, 2 same' '.records[1] |= speed_times(0.8)'
    [[ ${lines[3]} =~ query\ 200.*50.0\ +40.0\ +-20.0%\ +-2[0-9.]+%\ to\ -1[0-9.]+%\ +slower ]]
    equals "$stderr" 'swbench: regression: 1 slower, 2 same'
}

@test "a gain passes, and so does a slowdown within the threshold" {
    compares 0 '3 faster' '.records[] |= speed_times(1.5)'
    compares 0 '3 same' '.records[] |= speed_times(0.8)' --threshold 25
}

@test "steady samples do not prove a small change, unless the machine is said not to drift" {
    compares 0 '3 too noisy to tell' '.records[] |= speed_times(0.94)' --threshold 3
    compares 1 '3 slower' '.records[] |= speed_times(0.94)' --threshold 3 --drift 0.5
}

@test "a few slow samples are no slowdown, and widely scattered ones prove nothing" {
    compares 0 '3 same' '.records[] |= (.samples.wall_s[4:] |= map(. * 3) | .gcups[] /= 3)'
    compares 0 '3 too noisy to tell' '.records[] |= (speed_times(0.8)
        | .samples.wall_s |= [.[0] * (1, 1.2, 1.5, 2, 2, 2, 2, 2, 2)] | .gcups[] /= 2)'
}

@test "a slowdown that a shared core or waiting for one explains is too noisy to tell" {
    local quiet='.records[].samples |= . + {probe_s: [range(9) | 1e-5], waited_s: [range(9) | 0]}'
    local slowed="$quiet | .records[] |= speed_times(0.7)"
    made_up base.json "$quiet"
    compares 1 '3 slower' "$slowed"
    compares 0 '3 too noisy to tell' "$slowed | .records[].samples.probe_s[] *= 1.4"
    compares 0 '3 too noisy to tell' "$slowed | .records[].samples |= (.waited_s = [.wall_s[] * 0.3])"
    compares 1 '3 slower' "$slowed | .records[].samples.probe_s[] *= 1.1"
}

@test "a search that was nearly all waiting proves nothing, however slow" {
    local slowed='.records[] |= speed_times(0.007)'
    local waiting="$slowed | .records[].samples |= (.waited_s = [.wall_s[] * 1.01])"
    compares 0 '3 too noisy to tell' "$waiting"
    made_up base.json '.records[].samples.waited_s = [range(9) | 0]'
    compares 0 '3 too noisy to tell' "$waiting"
    compares 0 '3 too noisy to tell' "$waiting | .records[].samples[] |= .[:2]"
    compares 1 '3 slower' "$waiting | .records[].samples.waited_s[] *= 0.5"
    compares 1 '3 slower' "$waiting | .records[].samples.waited_s[] = 0"
    compares 1 '3 slower' "$slowed"
}

@test "one sample's wait does not speak for the others" {
    local slowed='.records[] |= (speed_times(0.6) | .samples.wall_s[0] *= 0.999
        | .samples |= (.waited_s = [.wall_s[] * 0.4]))'
    compares 0 '3 too noisy to tell' "$slowed | .records[].samples.waited_s[0] = 0"
    compares 1 '3 slower' "$slowed | .records[].samples.waited_s[1:] |= map(0)"
}

@test "a base that was measured on a busy machine can hide a slowdown, and is not called the same" {
    made_up base.json '.records[].samples.probe_s = [range(9) | 1.4e-5]'
    compares 0 '3 too noisy to tell' '.records[].samples.probe_s = [range(9) | 1e-5]'
}

@test "runs that disagree with each other widen the interval" {
    # shellcheck disable=SC2016 # jq's variable
    compares 0 '3 too noisy to tell' '.records |= [(0.5, 0.8, 1.1) as $f | .[] | speed_times($f)]'
}

@test "the more configurations, the more it takes to raise an alarm" {
    made_up base.json '.records |= .[:1]'
    compares 1 '1 slower' '.records |= [.[0] | speed_times(0.89)]'

    local many='results([range(1; 1001) | record("opencl"; .; 40)])'
    made_up base.json "$many"
    compares 0 '1 too noisy to tell, 999 same' "$many | .records[0] |= speed_times(0.89)"
}

@test "changed scores fail, even if they came faster" {
    compares 1 '1 scores changed, 2 same' '.records[0] |= (speed_times(2) | .score_checksum = "x")'
}

@test "what ran and now fails is a regression, shown with its reason" {
    for kind in wrong timeout crashed error unsupported; do
        compares 1 '1 now failing, 2 same' ".records[0] |= failed(\"$kind\")"
        contains "$output" "now failing ($kind: made-up reason)"
    done
    compares 1 '1 now failing, 2 same' \
        '.records[0] |= (failed("crashed") | .kernel = null | .work_group = null)'
}

@test "what failed before, was dropped or is new is listed and passes" {
    compares 0 '1 same, 2 missing' 'del(.records[0]) | .records[0] |= failed("skipped")'
    made_up base.json '.records[0, 1] |= failed("crashed")'
    compares 0 '1 same, 1 added, 1 not run' '.records[0] |= failed("crashed")'
}

@test "a backend that ran and is now unavailable fails, with its reason" {
    local listed='.runs[0].unavailable = [{backend: "vulkan", reason: "it aborted"}]'
    compares 1 '1 now failing, 2 same' "$listed | del(.records[2])"
    contains "$output" 'now failing (unavailable: it aborted)'
    compares 1 '1 now failing, 2 missing' "$listed | .records = []"
}

@test "what was left out is only missing, though some other driver or device is unavailable" {
    local listed='.runs[0].unavailable = [{backend: "opencl", reason: "it aborted"}]'
    compares 0 '2 same, 1 missing' "$listed | del(.records[2])"
    compares 0 '2 same, 1 missing' "$listed | del(.records[0])"
    compares 0 '1 same, 2 missing' "$listed | del(.records[0, 1])
        | .runs[0].unavailable[0].is_withheld = true"
    made_up base.json "$listed"
    compares 0 '1 same, 2 missing' "$listed | del(.records[0, 1])"
}

@test "a skip fails only if the device measured nothing, on a budget that used to be ample" {
    local budget='.runs[0].method.budget_s' skip='.records[0, 1] |= failed("skipped")'
    made_up base.json "$budget = 1"
    compares 1 '2 now failing, 1 same' "$budget = 1 | $skip"
    contains "$output" 'now failing (skipped: made-up reason)'
    compares 1 '3 now failing' "$budget = 2 | .records[] |= failed(\"skipped\")"

    compares 0 '2 same, 1 missing' "$budget = 1 | .records[1] |= failed(\"skipped\")"
    compares 0 '1 same, 2 missing' "$budget = 0.9 | $skip"
    compares 0 '1 same, 2 missing' "$budget = 1 | $skip | .runs[0].method.repeats = 100"
    made_up base.json "$budget = 1 | .records[].compile_s = 0.5"
    compares 0 '1 same, 2 missing' "$budget = 1 | $skip"
}

@test "a setting that the backend chose matches after its default changed" {
    local defaults='.records[].is_default = {kernel: true, work_group: true}'
    made_up base.json "$defaults"
    compares 1 '3 slower' "$defaults | .records[] |= (speed_times(0.5)
        | . + {kernel: \"other\", work_group: 128, isa: \"other\"})"
    compares 0 '3 same' .
    compares 0 '2 same, 1 missing, 1 added' '.records[0].work_group = 128'
}

@test "two instruction sets in one file stay apart" {
    local both='.records |= [.[0] | (.isa = "avx2"), (.isa = "sse2" | speed_times(0.5))]'
    made_up base.json "$both"
    compares 1 '1 slower, 1 same' "$both | .records[1] |= speed_times(0.5)"
    [[ ${lines[3]} =~ sse2.*-50.0% ]]
}

# on_gpus ID ID: a filter that repeats the first record on these two like GPUs.
on_gpus() {
    echo ".records |= [.[0] | .device += ({id: \"$1\", ordinal: 1}, {id: \"$2\", ordinal: 2})]"
}

@test "GPUs of one model stay apart, and match by their order whatever their ids" {
    made_up base.json "$(on_gpus a b)"
    compares 1 '1 slower, 1 same' "$(on_gpus z y) | .records[1] |= speed_times(0.5)"
    equals "${lines[3]}" 'Made-up GPU #2'
    [[ ${lines[5]} =~ -50.0%.*slower ]]
}

@test "shards on different GPUs are one device, and a resumed run keeps its GPUs' order" {
    local second_run='.runs += [.runs[0] | .id = "s"] | .records[-1].run = "s"'
    compares 0 '3 same' ".records += [.records[1]] | del(.records[1]) | $second_run
        | .records[].device.id = \"a\" | .records[-1] |= (.device.id = \"b\" | .batch = 2)"

    made_up base.json "$(on_gpus a b)"
    compares 0 '2 same' "$(on_gpus a b) | $second_run | .records |= reverse"
}

@test "having nothing in common is an error that says why" {
    made_up new.json '.records[].workload_id = "other"'
    refuses 'nothing in common to compare: the workloads differ' compare base.json new.json
    made_up new.json '.records[].device.name = "Another made-up GPU"'
    refuses 'no backend, device and settings are the same' compare base.json new.json
    made_up new.json '.records[] |= failed("skipped")'
    refuses 'no configuration ran on both sides' compare base.json new.json
    made_up new.json '.records = []'
    refuses 'NEW has no records' compare base.json new.json
}

@test "another compiler is pointed out" {
    made_up base.json '.runs[0].build.compiler = "one"'
    compares 0 '3 same' '.runs[0].build.compiler = "two"'
    contains "$stderr" 'the compiler differs: "one" in BASE, "two" in NEW'
}

@test "markdown leads with what changed, and names stay text" {
    local rename='.records[].device.name = "a|b <i>*c*\n\u001b"'
    made_up base.json "$rename"
    made_up new.json "$rename | .records[2] |= speed_times(0.5)"
    run --separate-stderr -1 swbench compare --format markdown base.json new.json
    equals "${lines[0]}" '## swbench: regression'
    contains "${lines[4]}" '| a\|b \<i\>\*c\*   | vulkan portable, query 100'
    contains "${lines[4]}" '| 30.0 | 15.0 | -50.0% |'
    contains "${lines[5]}" '<details>'
    run -1 swbench compare base.json new.json
    equals "${lines[0]}" 'a|b <i>*c*  '
}

@test "options of the other mode are refused" {
    refuses '--rounds needs --paired' compare base.json base.json --rounds 4
    refuses 'two files' compare base.json base.json base.json
    refuses '--drift is for files' compare --paired a b --drift 1
}

# on_drivers LLVM POCL_PREFIX: a filter that puts the records on these versions of software drivers.
on_drivers() {
    echo ".records[0, 1].device += {name: \"$2-A-1 CPU\", driver: \"Portable Computing Language $1\"}
        | .records[2].device += {name: \"llvmpipe (LLVM $1.0.6, 256 bits)\", driver: \"Mesa $1.1\"}"
}

@test "a device that a new driver renames still matches, and both versions are shown" {
    made_up base.json "$(on_drivers 15 pthread-skylake-avx512)"
    compares 1 '1 slower, 2 same' "$(on_drivers 19 cpu-znver4) | .records[2] |= speed_times(0.3)"
    contains "$output" 'vulkan on llvmpipe (LLVM 19.0.6, 256 bits): Mesa 15.1 in BASE, Mesa 19.1 in NEW'
    equals "$(grep -c '^The driver' <<<"$output")" 2
    run -1 swbench compare base.json new.json --format markdown
    contains "$output" 'Mesa 15.1 in BASE'
    compares 0 '1 same, 2 missing, 2 added' "$(on_drivers 19 cpu-znver4-Another)"

    local twice='.records |= [.[0] | .device.name = ("X (LLVM 1.0)", "X (LLVM 2.0)")]'
    made_up base.json "$twice"
    compares 1 '1 slower, 1 same' "$twice | .records[1] |= speed_times(0.5)"
}

@test "--fail-on-missing catches the loss of one of two like GPUs" {
    made_up base.json "$(on_gpus a b)"
    compares 0 '2 same' "$(on_gpus a b)" --fail-on-missing
    compares 0 '1 same, 1 missing' '.records |= .[:1]'
    compares 1 '1 same, 1 missing' '.records |= .[:1]' --fail-on-missing
    run --separate-stderr -1 swbench compare base.json new.json --fail-on-missing --format markdown
    contains "${lines[4]}" 'Made-up GPU \#2'
}

@test "compile time and memory are judged on request, and a leap is noted without one" {
    local costs='.records[] += {compile_s: 0.5, peak_memory_bytes: 104857600} | .records[1].compile_s = 1e-6'
    local risen="$costs | .records[0, 1].compile_s *= 100 | .records[2].peak_memory_bytes /= 2"
    made_up base.json "$costs"
    compares 0 '3 same' "$risen"
    contains "$stderr" 'compile time is up to 100 times as large'
    compares 1 '1 costlier, 1 cheaper, 7 same' "$risen" --metric rate,compile,memory
    [[ ${lines[3]} =~ compile\ time.*0.500\ s\ +50.0\ s\ +\+9900.0%.*costlier ]]
    compares 0 '3 same' "$costs | .records[].compile_s *= 1.3" --metric compile
    compares 1 '3 costlier' "$costs | .records[].peak_memory_bytes *= 1.25" --metric memory
    made_up new.json .
    refuses 'no configuration has that metric' compare base.json new.json --metric memory
    refuses 'rate, compile, memory' compare base.json new.json --metric heat
}

@test "variables that steer a driver are pointed out" {
    made_up base.json '.runs[0].environment = {LP_A: "1", LP_B: "1", LP_C: "1"}'
    compares 0 '3 same' '.runs[0].environment = {LP_B: "2", LP_C: "1", LP_D: "1"}'
    equals "$stderr" 'note: only BASE has LP_A=1
note: LP_B differs: "1" in BASE, "2" in NEW
note: only NEW has LP_D=1'
}
