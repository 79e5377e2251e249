# The `vectors` kernel: when it is chosen, at other vector sizes, and under Oclgrind.
# shellcheck disable=SC2154 # bats' `run` sets output

load common

export OCL_ICD_VENDORS=pocl.icd
SMALL=(--query-length 20 --db-size 10)

@test "auto is vectors on PoCL, whatever the preset's axes, unless a flag gives a shape" {
    local plan=(swbench run --backend opencl "${SMALL[@]}" --dry-run)
    equals "$("${plan[@]}" | grep -Eo 'vectors|int16')" vectors
    equals "$("${plan[@]}" --work-group auto | grep -Eo 'vectors|int16')" vectors
    equals "$("${plan[@]}" --work-group 32,64 | grep -Eo 'vectors|int16' | xargs)" 'int16 int16'
    equals "$("${plan[@]}" --kernel vectors --rows 4,8 | grep -Eo 'vectors|int16')" vectors
    run -0 swbench search --backend opencl "${SMALL[@]}" --rows 4 -v
    contains "$output" '(int16 '
}

@test 'search prefers it to one scalar thread' {
    run -0 swbench search --backend scalar,opencl "${SMALL[@]}" -v
    contains "$output" '(vectors)'
}

@test 'it is exact where PoCL compiles for AVX2' {
    grep -qw avx512bw /proc/cpuinfo || skip 'test_vectors has run at the only size here'
    POCL_KERNELLIB_NAME=avx2 POCL_LLVM_CPU_NAME=haswell \
        run -0 "$BUILD/tests/differential/test_vectors" 'every_width*'
    contains "$output" 'PASSED  ] 1 test'
}

@test "in standard OpenCL C it says that its vectors are short, and Oclgrind finds no fault" {
    # Oclgrind preloads its runtime, which AddressSanitizer would take for a mistake.
    export ASAN_OPTIONS=verify_asan_link_order=0
    run -0 oclgrind --data-races --check-api --compute-units 2 --log findings \
        "$BUILD/tests/differential/test_vectors" 'small_searches*'
    contains "$output" 'PASSED  ] 1 test'
    equals "$(cat findings)" ''
    run -0 oclgrind swbench search --backend opencl "${SMALL[@]}" -v
    contains "$output" "fallback: the driver's compiler offers no vectors of over 16 bytes"
}
