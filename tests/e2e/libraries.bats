# The program on a machine that has none of the optional libraries.
# shellcheck disable=SC2154 # bats' `run` sets output and stderr

load common

# The dynamic linker stops at the first file of the name that it finds, and these are empty.
hide_libraries() {
    mkdir hidden
    ldconfig=$(PATH=$PATH:/sbin command -v ldconfig)
    for library in $("$ldconfig" -p | grep -oE '^\s*lib(OpenCL|vulkan|papi|parasail)\.so\S*'); do
        : >"hidden/$library"
    done
    export LD_LIBRARY_PATH=$PWD/hidden
}

@test 'no optional library is needed to start, and devices names each that is missing' {
    run -1 grep -iE 'opencl|vulkan|papi|parasail' <(ldd "$BUILD/swbench")
    hide_libraries
    run -0 swbench devices
    for title in 'the OpenCL loader: .*libOpenCL' 'the Vulkan loader: .*libvulkan' \
        'parasail: .*libparasail' 'PAPI: .*libpapi'; do
        grep "unavailable: cannot load $title" <<<"$output"
    done
    swbench run --query-length 20 --db-size 5 --repeats 1 -o r.json
    holds r.json '[.records[] | select(.status == "ok").backend] == ["scalar", "simd"]'
    holds r.json '[.runs[0].unavailable[].backend] - ["cuda", "hip", "sycl", "webgpu"] == ["opencl", "vulkan", "parasail"]'
    refuses 'cannot load the Vulkan loader' run --backend vulkan -o other.json
}
