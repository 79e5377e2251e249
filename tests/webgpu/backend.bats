#!/usr/bin/env bats
# The backend webgpu on lavapipe, and WGSL. `make test-webgpu` and `make check-webgpu` run these.
# shellcheck disable=SC2154 # bats' `run` sets output and stderr

load ../e2e/common

SMALL=(--query-length 20 --db-size 10 --kernel portable --work-group 32)

# passes PROGRAM PATTERN [ARGUMENT]: the tests that match, or in a thorough run all, pass.
passes() {
    local pattern=$2
    [[ -z $THOROUGH ]] || pattern='*'
    run -0 env ${THOROUGH:+MD_THOROUGH=1} "$BUILD/tests/$1" "$pattern" "${@:3}"
    contains "$output" '[       OK ]'
}

translate() {
    node "$BUILD/web-kit/translator/translate.mjs" "$@"
}

@test 'it conforms, and Smith-Waterman is exact' {
    passes webgpu/suite 'compute_*'
    [[ -z $THOROUGH ]] || return 0
    passes webgpu/suite 'every_kernel_is_exact_across*'
}

@test 'BFS is exact' {
    passes differential/test_bfs 'one_small_graph*' webgpu
}

@test 'CLEAN agrees' {
    passes differential/test_clean '*' webgpu
}

@test 'molecular dynamics agrees' {
    passes differential/test_md 'a_hot_liquid*' webgpu
}

@test 'a run verifies, on the device that Vulkan has, and says nothing else' {
    run -0 --separate-stderr swbench run --backend vulkan,webgpu "${SMALL[@]}" --repeats 1 -o r.json
    [[ $stderr != *error* ]]
    holds r.json '[.records[] | .backend, .status] == ["vulkan", "ok", "webgpu", "ok"]'
    holds r.json '.records | map(.score_checksum, .device.uuid) | .[0:2] == .[2:4] and all'
    holds r.json '.records[1].samples.kernel_s[0] > 0'
}

@test 'what is missing is named' {
    mkdir empty
    PATH=$PWD/empty run -0 "$BUILD/swbench" devices --backend webgpu
    contains "$output" 'unavailable: spirv-opt'
    CONDA_PREFIX=$PWD refuses 'cannot load wgpu-native' run --backend webgpu
}

@test 'kernels writes WGSL beside the SPIR-V, with or without a device' {
    swbench kernels --backend webgpu "${SMALL[@]}" --gap-open 1357 -o out
    spirv-val out/*/1-search-int32.spv
    grep -F '@workgroup_size(32, 1, 1)' out/*/1-search-int32.wgsl
    grep -F 'workgroupUniformLoad(&uniform_word)' out/*/1-search-int32.wgsl
    grep -w 1357i out/*/1-search-int32.wgsl
    CONDA_PREFIX=$PWD run -0 swbench kernels --backend webgpu "${SMALL[@]}" --device '16 KiB' -o absent
    contains "$output" 'a stand-in, not present'
    grep -F '@workgroup_size(32, 1, 1)' absent/*/1-search-int32.wgsl
}

@test 'without the translator, kernels writes SPIR-V and says how to get WGSL' {
    cp "$BUILD/swbench" .
    ./swbench kernels --backend webgpu "${SMALL[@]}" -o out
    grep -F 'make web-kit' out/*/1-search-int32.txt
    equals "$(find out -name '*.wgsl')" ''
}

@test 'the translator refuses what naga loses in silence' {
    spirv-opt --set-spec-const-default-value '0:64 1:64' --freeze-spec-const \
        --fold-spec-const-op-composite "$BUILD/kernels/bfs/gpu/narrow-webgpu.spv" -o frozen.spv
    run -1 translate 64 <frozen.spv
    contains "$output" 'the work-group is not of size 64'
    spirv-dis frozen.spv | grep -v NonWritable | spirv-as --target-env vulkan1.0 -o writable.spv -
    run -1 translate 1 <writable.spv
    contains "$output" 'binding 8 is storage, read_write'
    run -1 translate 1 <<<'no SPIR-V'
    contains "$output" 'cannot translate to WGSL'
}
