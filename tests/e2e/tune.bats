# The made-up "hilly" device is fastest at work-group 128 and 4 lanes, and its kernel "cheating"
# is faster still, with wrong scores.
# shellcheck disable=SC2154 # bats' `run` sets stderr

load common
load faulty

HILLY=(--backend hilly --db-size 3)

write_tuning() {
    echo '{"tuning_version": 1, "devices": [{"backend": "hilly",
        "device": {"name": "Imaginary Hills", "driver": "1.0"},
        "ranges": [{"max_query_length": 20, "kernel": "portable", "work_group": 128, "lanes": 4},
                   {"kernel": "portable", "work_group": 64}]}]}' >t.json
}

@test "tune finds the best setting without trying all, and never one with wrong scores" {
    run --separate-stderr -1 swbench tune "${HILLY[@]}" --query-length 10,40 -o t.json
    holds t.json '[.devices[0].ranges[] | .max_query_length, .kernel, .work_group, .lanes] ==
        [20, "portable", 128, 4, null, "portable", 128, 4]'
    holds t.json 'all(.devices[0].ranges[].measured; .tried < 17 and .failed == 1 and .complete and
        .default.work_group == 32 and .gain_percent > 0)'
    contains "$output" 'over the default'
    contains "$output" 'cheating: wrong'
    swbench run --backend hilly --query-length 10 "${TINY[@]}" --tuning t.json -o r.json
    holds r.json '[.records[] | .work_group, .lanes] == [128, 4]'
}

@test "flags narrow the search, and a setting that crashes is left out" {
    run -1 swbench tune --backend faulty --db-size 3 --query-length 10 --work-group "64,$CRASH"
    holds tuning.json '.devices[0].ranges[0] | .work_group == 64 and .measured.failed == 1'
    refuses '--force' tune --backend faulty
    refuses 'no settings to tune' tune --backend scalar --db-size 3 --force
}

@test "a spent budget ends the search with what it has" {
    run -0 swbench tune "${HILLY[@]}" --kernel portable --query-length 10 --budget 0.001
    contains "$output" 'before the budget ran out'
    holds tuning.json '.devices[0].ranges[0].measured.complete == false'
}

@test "run takes each query's settings from its range" {
    write_tuning
    run --separate-stderr -0 swbench run --backend hilly,scalar --query-length 20,21 "${TINY[@]}" \
        --tuning t.json -o r.json
    holds r.json '[.records[] | [.is_tuned, .work_group, .lanes]] ==
        [[true, 128, 4], [true, 64, 16], [false, null, null], [false, null, null]]'
    [[ $stderr != *'was made'* ]]
    refuses 'leave out' run --tuning t.json --work-group 64
}

@test "a file from another device or driver is named as such" {
    write_tuning
    run --separate-stderr -0 swbench run --backend faulty --db-size 3 --tuning t.json --dry-run
    contains "$stderr" 't.json was made for another device'
    FAKE_DRIVER=2.0 run --separate-stderr -0 swbench search "${HILLY[@]}" --query-length 10 --tuning t.json
    contains "$stderr" 'another driver'
}

@test "a bad tuning file is refused with the cause" {
    write_tuning
    refuses_edit() {
        jq "$2" t.json >bad.json
        refuses "$1" run --tuning bad.json
    }
    refuses_edit 'needs a newer swbench' '.tuning_version = 3'
    refuses_edit 'not a tuning file' 'del(.tuning_version)'
    refuses_edit 'work_group is neither' '.devices[0].ranges[0].work_group = -1'
    refuses_edit 'lacks its kernel' '.devices[0].ranges[1] = 7'
    refuses_edit "unknown key 'work-group'" '.devices[0].ranges[0]["work-group"] = 64'
    refuses_edit 'device 1' 'del(.devices[0].device)'
}

@test "a file outlasts an upgrade that renames the device" {
    write_tuning
    jq '.devices[0].device += {name: "Imaginary Hills (LLVM 15.0.6)", driver: "0.9"}' t.json >old.json
    run --separate-stderr -0 swbench run "${HILLY[@]}" --query-length 10 --tuning old.json --dry-run
    contains "$output" $'portable\t128\t4'
    contains "$stderr" '(0.9, now 1.0)'
}
