#!/usr/bin/env bats
# Which device is which, and what a report then says of portability.
# shellcheck disable=SC2154 # bats' `run` sets stderr

load common
load made_up

UUID_A=aaaaaaaa-0000-0000-0000-000000000000
UUID_B=bbbbbbbb-0000-0000-0000-000000000000
ON_CPU='.backend = "simd" | .work_group = null | .device = {name: "EPYC", type: "cpu", id: "cpu"}'

# one_run NAME RECORD_FILTER [HOST]: NAME.json, of one record. Runs are as late as their names.
one_run() {
    made_up "$1.json" "as_run(\"$1\") | .records |= [.[0] | $2] | .runs[0].started = \"$1\"
        | .runs[0].host = {name: \"vm\", cpu: \"EPYC\", cores: 2} + ${3:-null}"
}

# devices_are NAMES ARGUMENT...
devices_are() {
    run --separate-stderr -0 swbench export --format p3 "${@:2}"
    equals "$(sed -E '1d; s/^[^,]*,"?//; s/"?,[^,]*,[^,]*$//' <<<"$output" | uniq | paste -sd '|')" "$1"
}

@test "CPUs of one name on one host differ by instruction set, design and cores" {
    one_run a "$ON_CPU | .isa = \"avx512bw\""
    one_run b "$ON_CPU" '{isa: "avx2", cpu_design: "family 25"}'
    devices_are 'EPYC (avx512bw)|EPYC (avx2)' a.json b.json
    one_run c "$ON_CPU" '{isa: "avx2", cpu_design: "family 23", cores: 1}'
    devices_are 'EPYC (family 25, 2 cores)|EPYC (family 23, 1 core)' b.json c.json

    one_run held "$ON_CPU | .isa = \"avx2\""
    devices_are 'EPYC (avx512bw)|EPYC (avx2)' a.json held.json
    jq '.runs[0].method.isa = "avx2"' held.json >back.json
    devices_are EPYC a.json back.json
}

@test "one model on one machine is one device under any id, and each replacement is told" {
    one_run a ".device.id = \"$UUID_A\""
    one_run b ".device.id = \"$UUID_B\" | speed_times(0.5)"
    devices_are 'Made-up GPU' b.json a.json
    contains "$output" ',opencl,20'
    contains "$stderr" 'Made-up GPU counts as one device'
    contains "$stderr" 'On Made-up GPU, b.json (b) replaces 1 result of a.json (a).'
    run --separate-stderr -0 swbench report a.json b.json --format markdown
    contains "$output" 'replaces 1 result'

    one_run both ".device.id = (\"$UUID_B\", \"$UUID_A\")"
    devices_are 'Made-up GPU #1|Made-up GPU #2' a.json b.json both.json
    contains "$stderr" 'On Made-up GPU #2, both.json (both) replaces 1 result of b.json'
}

@test "a UUID holds across host names, and an address across APIs that name the card otherwise" {
    one_run a ".device.id = \"$UUID_A\"" '{name: "box1"}'
    one_run b ".device.id = \"$UUID_A\"" '{name: "box2"}'
    one_run c ".device.id = \"$UUID_B\"" '{name: "box3"}'
    devices_are 'Made-up GPU on box1|Made-up GPU on box3' a.json b.json c.json

    local slot='pci_address: "0000:03:00.0"'
    one_run hip ".backend = \"hip\" | .device += {name: \"Card\", id: \"0000:03:00.0\", $slot}"
    one_run radv ".backend = \"vulkan\" | .device += {name: \"Card (RADV)\", driver: \"radv 1\",
        id: \"$UUID_A\", uuid: \"$UUID_A\", $slot}"
    one_run vlk ".backend = \"vulkan\" | .device += {name: \"Card\", driver: \"vlk 2\",
        id: \"$UUID_A\", uuid: \"$UUID_A\", $slot}"
    devices_are Card hip.json radv.json
    run -0 swbench report hip.json radv.json vlk.json --format markdown
    contains "$output" '| Card | vulkan (radv 1) |'
    contains "$output" '| Card | vulkan (vlk 2) |'

    one_run swapped ".backend = \"hip\" | .device += {name: \"Next\", id: \"0000:03:00.0\", $slot}"
    devices_are 'Card|Next' hip.json swapped.json
}

@test "the user names, joins and splits devices" {
    one_run a "., ($ON_CPU)"
    one_run b .
    one_run c '.backend = "vulkan"' '{name: "other"}'
    devices_are 'Made-up GPU (a.json)|Made-up GPU (b.json)|EPYC' a.json b.json --split gpu
    equals "$stderr" ''
    devices_are 'Before, at 300 W|Made-up GPU|EPYC' a.json b.json \
        --name-device 'a.json:gpu=Before, at 300 W'
    devices_are 'Made-up GPU' b.json c.json --join Made-up
    devices_are Two b.json c.json --name-device 'GPU on other=Two' --device Two
    refuses 'FILE:gpu' report a.json --name-device a.json=Mine
    refuses 'is not WHICH=NAME' report a.json --name-device Mine
    refuses "no device in the results matches 'x'; they hold: Made-up GPU; EPYC" plot a.json --join x
}

@test "the report gives each device's efficiency, or why there is none" {
    made_up a.json ".records = [record(\"opencl\"; 100; 40), record(\"vulkan\"; 100; 30),
        (record(\"vulkan\"; 100; 60) | .kernel = \"tuned\"), (record(\"\"; 100; 5) | $ON_CPU),
        (record(\"opencl\"; 100; 1) | .device.type = \"cpu\" | failed(\"skipped\"))]"
    run -0 swbench report a.json --format markdown
    contains "$output" '| Made-up GPU | cannot run: for CPUs only | 66.7% | 100% |'
    contains "$output" '| 100% | not measured: skipped for time | not measured: not tried |'
    contains "$output" '| opencl | 1 of 2 | 66.7% | – | – | 1 |'
    run -0 swbench report a.json --format markdown --backend vulkan --kernel portable
    contains "$output" '| Made-up GPU | 50.0% |'
    swbench plot a.json --figure cascade -o out --keep-data
    contains "$(cat out/cascade.gp)" 'left out of its metric: opencl on 1 of 2 devices'
}

@test "a figure from a part of the work is scored, always marked, and set beside no whole one" {
    made_up a.json '.records |= [.[0], (.[2] | failed("skipped") | .reduced = {share: 0.02, rate: 4})]
        | .records += [.records[] | .device.name = "Other GPU"] | del(.records[2])'
    run -0 swbench report a.json --format markdown
    contains "$output" "| Made-up GPU | 100% | about 10.0%: 4.00 GCUPS on 2.00% of one query's work |"
    contains "$output" '| vulkan | 2 of 2 | about 18.2% |'
    equals "$(grep -F '4.00' <<<"$output" | grep -vc 'on 2.00% of')" 0
    swbench plot a.json --figure cascade -o out --keep-data
    contains "$(cat out/cascade.gp)" 'only a part of the work: vulkan on 2 of 2 devices'
    swbench plot a.json --figure best -o out --keep-data
    contains "$(cat out/best.gp)" '4.00 GCUPS on 2.00% of one query'
    contains "$(swbench export a.json --format latex)" 'vulkan: 4.00 GCUPS on 2.00\% of one query'
    for format in p3 p3-total bencher; do
        run --separate-stderr -0 swbench export a.json --format $format
        [[ $output != *vulkan* ]]
    done
}
