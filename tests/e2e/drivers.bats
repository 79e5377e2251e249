# The OpenCL and Vulkan backends under checkers, at other sub-group sizes, and beside bad drivers.
# shellcheck disable=SC2154 # bats' `run` sets output and stderr

load common

DIFFERENTIAL=$BUILD/tests/differential
LAVAPIPE=$(printf '%s:' /usr/share/vulkan/icd.d/lvp_icd*.json)
export VK_ICD_FILENAMES=$LAVAPIPE

@test 'Oclgrind finds no race, stray access or misuse of the API' {
    # Oclgrind preloads its runtime, which AddressSanitizer would take for a mistake.
    for test in 'work_is_split*' 'compute_e*' 'compute_bindings*' 'compute_reductions*'; do
        ASAN_OPTIONS=verify_asan_link_order=0 run -0 oclgrind --data-races --check-api \
            --log findings "$DIFFERENTIAL/test_opencl" "$test"
        [[ $output =~ PASSED\ +\]\ [1-9] ]]
        equals "$(cat findings)" ''
    done
}

@test 'the Vulkan validation layers report nothing, synchronization included' {
    export VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation
    export VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT
    export VK_LOADER_DEBUG=layer
    for test in 'work_is_split*' 'a_database_larger*' 'settings_times*' 'compute_*'; do
        run -0 "$DIFFERENTIAL/test_vulkan" "$test"
        [[ $output =~ PASSED\ +\]\ [1-9] ]]
        [[ $output =~ Insert(ed)?\ instance\ layer\ \"?VK_LAYER_KHRONOS_validation ]]
        equals "$(grep -E 'Validation (Error|Warning)|VUID-|SYNC-' <<<"$output")" ''
    done
}

@test 'the SPIR-V is valid for Vulkan 1.1, and the portable kernel needs no optional feature' {
    find "$BUILD/kernels" -name '*.spv' -print0 | xargs -0 -n 1 spirv-val --target-env vulkan1.1
    equals "$(spirv-dis "$BUILD/kernels/smith_waterman/gpu/search-int32.spv" | grep -o 'OpCapability.*')" \
        'OpCapability Shader'
}

@test 'Vulkan is exact with sub-groups of 4 and 16' {
    for size in 4 16; do
        for test in 'any_shape*' 'lanes_shuffle*'; do
            LP_NATIVE_VECTOR_WIDTH=$((32 * size)) run -0 "$DIFFERENTIAL/test_vulkan" "$test" $size
            contains "$output" 'PASSED  ] 1 test'
        done
    done
}

@test 'a mitochondrion-sized pair, whose score overflows 16 bits, is exact on every driver' {
    swbench generate --part queries --query-length 16569 --match 2 >genome.fa
    for backend in opencl vulkan; do
        run --separate-stderr -0 swbench search --backend $backend --device cpu --match 2 \
            --query genome.fa --db genome.fa
        equals "$(cut -f 3 <<<"${lines[1]}")" $((2 * 16569))
    done
}

# lavapipe reports sub-groups of 32 at this width, and runs narrower ones.
@test 'a fallback from shuffles shows in the record and under -v' {
    local small=(--backend vulkan --query-length 20 --db-size 10 --work-group 64 -v)
    run -0 swbench run "${small[@]}" --repeats 1 -o sound.json
    [[ $output == *'int16 shuffle'* && $output != *fallback* ]]
    holds sound.json '.records[0] | .exchange == "shuffle" and .isa == "shuffle" and .fallback == null'

    export LP_NATIVE_VECTOR_WIDTH=1024
    local cause="lanes talk through local memory, because the driver's sub-group shuffles gave wrong values"
    run -0 swbench run "${small[@]}" --repeats 1 -o broken.json
    contains "$output" "fallback: $cause"
    holds broken.json ".records[0] | .exchange == \"local-memory\" and .fallback == \"$cause\""
    run -0 swbench search "${small[@]}"
    contains "$output" "fallback: $cause"
}

@test 'a sub-group size that the device lacks is refused' {
    run -1 swbench search --backend vulkan --subgroup-size 128 \
        --query-length 20 --db-size 10
    contains "$output" 'no sub-groups of 128'
}

@test 'an OpenCL driver that aborts, or has no device, does not hide the others' {
    mkdir vendors
    echo "$BUILD/tests/mocks/libaborting_driver.so" >vendors/a.icd
    echo /nowhere/libabsent.so >vendors/b.icd
    cp /etc/OpenCL/vendors/pocl.icd vendors/
    OCL_ICD_VENDORS=$PWD/vendors run -0 swbench devices
    contains "$output" 'Portable Computing Language'
    contains "$output" 'Aborted'
}

@test 'a Vulkan driver that aborts does not hide the others, and one named twice is listed once' {
    jq -n --arg path "$BUILD/tests/mocks/libaborting_driver.so" \
        '{file_format_version: "1.0.0", ICD: {library_path: $path, api_version: "1.1.0"}}' >a.json
    VK_ICD_FILENAMES=$PWD/a.json:$LAVAPIPE:$LAVAPIPE run -0 swbench devices
    equals "$(grep -c '[0-9]: llvmpipe' <<<"$output")" 1
    contains "$output" 'Aborted'
}
