# Machines that we do not have, made of mock drivers: tests/mocks/opencl_gpus.c and runtimes.c.
# shellcheck disable=SC2030,SC2031,SC2154 # each test has its own environment; bats' `run` sets output

load common

AMD=1002 INTEL=8086 NVIDIA=10de
ROCM='AMD Accelerated Parallel Processing'
TINY=(--backend opencl --kernel portable --work-group 32 --query-length 20 --db-size 5 --repeats 2
    --counters none)

setup() {
    enter_scratch
    mkdir vendors lib
    ln -s "$BUILD/tests/mocks/libruntimes.so" lib/libcuda.so.1
    ln -s "$BUILD/tests/mocks/libruntimes.so" lib/libhsa-runtime64.so.1
    export OCL_ICD_VENDORS=$PWD/vendors LD_LIBRARY_PATH=$PWD/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
    unset OCL_ICD_FILENAMES CUDA_VISIBLE_DEVICES ROCR_VISIBLE_DEVICES ZE_AFFINITY_MASK GPU_DEVICE_ORDINAL
}

# driver FILE PLATFORM VERSION GPU...: installs one. A GPU is NAME|VENDOR ID|PCI ADDRESS.
driver() {
    local extension=cl_khr_pci_bus_info
    [[ $2 != "$ROCM" ]] || extension=cl_amd_device_attribute_query
    ln -sf "$BUILD/tests/mocks/libopencl_gpus.so" "lib/$1"
    printf '%s\n' "$2|$3|$extension" "${@:4}" >"lib/$1.txt"
    echo "$PWD/lib/$1" >"vendors/$1.icd"
}

two_drivers() {
    driver a "$ROCM" "${1:-3581.0} (HSA1.1,LC)" "Radeon|$AMD|0000:03:00.0"
    driver b rusticl 24.0.5 "Radeon|$AMD|0000:03:00.0"
    export RUNTIME_GPUS=0000:03:00.0
}

# listed FIELD: that of each OpenCL device.
listed() {
    swbench devices --backend opencl --json | jq --raw-output "[.backends[].devices[].$1] | join(\", \")"
}

@test 'a driver is found by a loader that adds no slash to its folder, and listed once if registered twice' {
    driver a 'NVIDIA CUDA' 550.54 "H100|$NVIDIA|0000:3b:00.0"
    cp vendors/a.icd vendors/again.icd
    equals "$(listed name)" H100
}

@test "GPUs that differ only in their PCI domain are all listed, and a job's is at its true address" {
    driver a "$ROCM" 3581.0 "MI300A|$AMD|000"{0..3}:02:00.0
    export RUNTIME_GPUS='0000:02:00.0 0001:02:00.0 0002:02:00.0 0003:02:00.0'
    equals "$(listed id)" "${RUNTIME_GPUS// /, }"
    equals "$(RUNTIME_GPUS='' listed id | tr , '\n' | sort -u | wc -l)" 4

    driver a "$ROCM" 3581.0 "MI300A|$AMD|0002:02:00.0"
    equals "$(GPU_DEVICE_ORDINAL=2 listed id)" 0002:02:00.0
    equals "$(ROCR_VISIBLE_DEVICES=2 RUNTIME_GPUS=0002:02:00.0 listed id)" 0002:02:00.0
}

@test "a card's tiles are devices of their own, with numbers in the table" {
    driver a Intel 24.1 "Max|$INTEL|0000:29:00.0" "Max|$INTEL|0000:29:00.0"
    equals "$(listed id)" '0000:29:00.0, 0000:29:00.0 #1'
    run -0 swbench run "${TINY[@]}"
    equals "$(grep '^opencl: ' <<<"$output")" $'opencl: Max\nopencl: Max #2'
}

@test 'two drivers for one GPU are both measured, stay apart, and are one piece of hardware' {
    two_drivers
    run -0 swbench run "${TINY[@]}" -o r.json
    equals "$(grep '^opencl: ' <<<"$output")" "opencl: Radeon via $ROCM"$'\nopencl: Radeon via rusticl'
    holds r.json '[.records[] | .status, .device.id, .device.ordinal] ==
        ["ok", "0000:03:00.0", 1, "ok", "0000:03:00.0", 1]'

    swbench export --format bencher r.json >bencher.json
    holds bencher.json "[keys[] | split(\", \")[-2]] == [\"Radeon via $ROCM\", \"Radeon via rusticl\"]"
    equals "$(swbench export --format p3 r.json | cut -d , -f 2 | sort -u | xargs)" 'Radeon platform'
    swbench plot r.json --figure best -o figures
    contains "$(cat figures/best.svg)" 'opencl (rusticl 24.0.5)'
    contains "$(cat figures/best.svg)" 'opencl (AMD Accelerated'

    # An upgrade, another order of the drivers and a choice among them change no name.
    two_drivers 3602.0
    mv vendors/a.icd vendors/c.icd
    swbench run "${TINY[@]}" --device accelerated -o new.json
    run -0 swbench compare --threshold 100 r.json new.json
    [[ $(grep -A 2 'via rusticl' <<<"$output") == *missing* ]]
    [[ $(grep -A 2 "^Radeon via $ROCM" <<<"$output") == *portable*%* && $output != *added* ]]
}

@test 'drivers keep the names that tell them apart already, and two versions of one show theirs' {
    driver a "$ROCM" 3581.0 "Radeon|$AMD|0000:03:00.0"
    driver b rusticl 24.0.5 "Radeon (radeonsi)|$AMD|0000:03:00.0"
    export RUNTIME_GPUS=0000:03:00.0
    equals "$(listed name)" 'Radeon, Radeon (radeonsi)'
    driver b "$ROCM" 3602.0 "Radeon|$AMD|0000:03:00.0"
    equals "$(listed name)" "Radeon via $ROCM 3581.0, Radeon via $ROCM 3602.0"
    driver b rusticl 24.0.5 "Radeon|$AMD|0000:04:00.0"
    equals "$(listed name)" 'Radeon, Radeon'
}

@test 'one driver that reaches a GPU in two ways has a series for each' {
    driver a rusticl 24.0.5 "radeonsi|$AMD|0000:03:00.0" "zink|$AMD|0000:03:00.0"
    swbench run "${TINY[@]}" -o r.json
    swbench plot r.json --figure best -o figures
    equals "$(grep -o 'opencl ([a-z]*)' figures/best.svg | xargs)" 'opencl (radeonsi) opencl (zink)'
}

@test 'each driver gets its own tuned settings, also when the other has come or gone' {
    entry() {
        jq -n --arg name "$1" --arg driver "$2" --argjson size "$3" '{backend: "opencl",
            device: {$name, $driver, id: "0000:03:00.0"}, ranges: [{kernel: "portable", work_group: $size}]}'
    }
    planned() {
        jq --slurp '{tuning_version: 1, devices: .}' >t.json
        swbench run --backend opencl --query-length 20 --db-size 5 --tuning t.json --dry-run |
            tail -n +2 | cut -f 4 | xargs
    }
    two_drivers
    both=$(entry "Radeon via $ROCM" "$ROCM 3581.0 (HSA1.1,LC)" 64 && entry 'Radeon via rusticl' 'rusticl 24.0.5' 128)
    equals "$(planned <<<"$both")" '64 128'
    equals "$(entry Radeon 'rusticl 24.0.5' 128 | planned)" 'auto 128'
    rm vendors/a.icd
    equals "$(planned <<<"$both")" 128
}

@test "a mask means the GPU that the vendor's runtime takes it for" {
    driver a Other 1.0 "Slow|$NVIDIA|0000:01:00.0" "Fast|$NVIDIA|0001:a1:00.0"
    equals "$(CUDA_VISIBLE_DEVICES=0 RUNTIME_GPUS=0001:a1:00.0 listed name)" Fast
    equals "$(CUDA_VISIBLE_DEVICES=0 listed name)" Slow

    driver a Other 1.0 "First|$AMD|0000:01:00.0" "Second|$AMD|0000:c1:00.0"
    equals "$(ROCR_VISIBLE_DEVICES=GPU-4b2c1a9f8e7d6c5b RUNTIME_GPUS=0000:c1:00.0 listed name)" Second

    driver a Other 1.0 "UHD|$INTEL|0000:00:02.0" "Arc|$INTEL|0000:03:00.0"
    equals "$(ZE_AFFINITY_MASK=0 listed name)" Arc
    equals "$(ZE_AFFINITY_MASK=1 listed name)" UHD
    equals "$(ZE_AFFINITY_MASK=0 ZE_ENABLE_PCI_ID_DEVICE_ORDER=1 listed name)" UHD
}

# Not even root can make a folder under /proc.
@test 'PoCL works with an unwritable HOME, and a cache that cannot be had is named' {
    cp /etc/OpenCL/vendors/pocl.icd vendors/
    unset XDG_CACHE_HOME POCL_CACHE_DIR
    export HOME=/proc TMPDIR=$PWD
    run -0 swbench search --backend opencl --query-length 20 --db-size 5
    equals "$(stat -c %a "swbench-pocl-$UID")" 700

    POCL_CACHE_DIR=/proc/cache refuses 'PoCL cannot write its cache in /proc/cache' run --backend opencl
    chmod 777 "swbench-pocl-$UID"
    refuses 'PoCL cannot write its cache in /proc/.cache/pocl' run --backend opencl
}

@test '--isa offers only the instruction sets that the CPU has, and takes a higher one as a limit' {
    [[ $HOSTTYPE == x86_64 && $BUILD != */sanitize ]] && command -v qemu-x86_64 ||
        skip 'it needs qemu-x86_64, and a plain build for x86-64'
    local old=(qemu-x86_64 -cpu Nehalem "$BUILD/swbench" run --backend simd --query-length 20 --db-size 5 --dry-run)
    run -2 "${old[@]}" --isa baseline
    [[ $output == *"not one of this CPU's: sse2" ]]
    run -0 "${old[@]}" --isa avx512bw
}
