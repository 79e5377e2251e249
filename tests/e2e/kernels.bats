#!/usr/bin/env bats
# `swbench kernels`, and the reproducer that a wrong answer prints.
# shellcheck disable=SC2154 # bats' `run` sets output and stderr

load common

SMALL=(--query-length 20 --db-size 10 --kernel portable --work-group 32)

miscounting() {
    ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD=$BUILD/tests/mocks/libmiscounting.so "$@"
}

@test 'each configuration gets its program as the driver does, with options, constants and dispatches' {
    run -0 swbench kernels --backend scalar,opencl,vulkan --device cpu "${SMALL[@]}" --gap-open 13 -o new/out
    equals "$(find new/out -mindepth 1 -type d | wc -l)" 2
    grep -x '#define GAP_OPEN 13' new/out/opencl*/1-search-int32.cl
    equals "$(od -An -N4 -tx4 new/out/vulkan*/1-search-int32.spv)" ' 07230203'
    grep -x 'options: -cl-std=CL1.2' new/out/opencl*/1-search-int32.txt
    for notes in new/out/*/1-search-int32.txt; do
        grep -x 'work-group: 32' "$notes"
        grep -x 'constant: GAP_OPEN = 13' "$notes"
        grep '^dispatch: [1-9][0-9]* work-groups' "$notes"
    done
}

@test 'CUDA and HIP programs are written without a device, and say so' {
    export CUDA_VISIBLE_DEVICES='' HIP_VISIBLE_DEVICES=-1
    run -0 swbench kernels --backend cuda,hip --query-length 567 --db-size 10 --work-group auto -o out
    contains "$output" 'cuda on sm_90 (a stand-in, not present)'
    grep -x '#define SHUFFLE 1' out/cuda0-dpx-*/1-search-dpx.cu out/hip[01]-int16-*/1-search-int16.hip
    grep -x 'sub-group: 64' out/hip0-*/1-*.txt
    grep -x 'options: --offload-arch=gfx1100' out/hip1-*/1-*.txt
    refuses 'the cuda backend is unavailable' kernels --backend cuda --check -o out
    refuses 'the cuda backend is unavailable' run --backend cuda
}

@test 'what has no programs is refused' {
    refuses 'give it with -o' kernels
    refuses 'GPU APIs' kernels --backend scalar --db-size 5 -o out
    refuses '--task must be' kernels --backend cuda --db-size 5 --task 0123 -o out
    [[ ! -e out ]]
}

@test 'a wrong answer is counted, and its command repeats the smallest case' {
    swbench generate --query-length 20 --db-size 10 --part database >"it's \$(here).fa"
    run --separate-stderr -1 miscounting swbench run --backend opencl --device cpu --kernel portable \
        --db "it's \$(here).fa" --query-length 30,20 --work-group 32 --repeats 1 -o wrong.json
    contains "$stderr" 'was wrong in 2 of 2 configurations. The smallest is query of 20 '
    contains "$stderr" 'wrong scores: 5 of the 10 checked'
    command=$(grep '^  swbench kernels' <<<"$stderr")

    run -1 miscounting bash -c "$command"
    contains "$output" 'query of 20: wrong: subject 2 '
    contains "$output" '1 of 1 configurations failed'
    [[ -s $(echo reproducer/*/1-search-int32.cl) ]]
    run -0 bash -c "$command"
}

@test 'search prints that command too' {
    run --separate-stderr -1 miscounting swbench search --backend opencl --device cpu "${SMALL[@]}"
    run -1 miscounting bash -c "$(grep '^  swbench kernels' <<<"$stderr")"
    contains "$output" 'wrong scores: 5 of the 10 checked'
}
