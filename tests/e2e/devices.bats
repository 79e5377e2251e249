# shellcheck disable=SC2154 # bats' `run` sets output

load common

@test "every backend that needs no GPU has a device with a portable kernel" {
    swbench devices --json >devices.json
    holds devices.json '[.backends[].name] == ["scalar", "simd", "opencl", "vulkan", "cuda", "hip", "sycl", "webgpu", "parasail", "fpga"]'
    holds devices.json 'all(.backends[]; .available or .reasons != [])'
    holds devices.json 'all(.backends[]; .available == .built or (.name | IN("cuda", "hip", "sycl", "webgpu")))'
    holds devices.json 'all(.backends[].devices[].kernels;
        any(.name == "portable" and .available) and (map(select(.is_auto)) | length) == 1)'
    holds devices.json '.backends[1].devices[0].kernels[0].tunables.threads[0] == 1'
    holds devices.json 'all(.counters[], .backends[].devices[].energy; .available == (.reason == null))'
}

# The differential suites leave out what a device does not claim, so a lost claim shows only here.
@test "PoCL and lavapipe have 16-bit lanes and double precision" {
    for backend in opencl vulkan; do
        swbench devices --backend $backend --json >devices.json
        holds devices.json 'any(.backends[].devices[] | select(.is_software).kernels[]; .name == "int16" and .available)'
        # These lanes are refused after the precision has been accepted, and nothing is compiled.
        run ! swbench md --float 64 --lanes 3 --backend $backend --device cpu
        contains "$output" '3 lanes'
    done
}

@test "the listing shows the chosen backends with their kernels" {
    run -0 swbench devices --backend simd
    equals "${lines[0]}" simd
    contains "${lines[1]}" '  0: '
    contains "$output" '(auto): '
    contains "$output" 'threads 1'
    contains "$output" PAPI_TOT_CYC
    [[ $output != *vulkan* ]]
}

@test "what is unavailable is listed with the reason" {
    export OCL_ICD_VENDORS=$PWD VK_ICD_FILENAMES=$PWD/none.json VK_DRIVER_FILES=$PWD/none.json
    unset OCL_ICD_FILENAMES
    run -0 swbench devices --backend opencl,vulkan --counters NO_SUCH_EVENT
    equals "$(grep -c '^  unavailable: .' <<<"$output")" 2
    [[ $output =~ NO_SUCH_EVENT\ +unavailable:\ . ]]
}
