#!/usr/bin/env bats
# How CUDA and HIP find their libraries and devices, on tests/mocks/gpu_runtime.c.
# shellcheck disable=SC2030,SC2031,SC2154 # each test has its own environment; bats' `run` sets output

load common

setup() {
    enter_scratch
    unset CUDA_HOME CUDA_PATH CUDA_ROOT CONDA_PREFIX ROCM_PATH HIP_PATH CUDA_VISIBLE_DEVICES
    export LD_LIBRARY_PATH=$PWD/lib
}

# provide PATH...: the mock, under each name.
provide() {
    for path; do
        mkdir -p "$(dirname "$path")"
        ln -s "$BUILD/tests/mocks/libgpu_runtime.so" "$path"
    done
}

@test 'NVRTC is found on the library path, in a toolkit and in conda, and only if the driver can load its code' {
    provide lib/libcuda.so.1 toolkit/lib64/libnvrtc.so.12 conda/lib/libnvrtc.so.11.2 newer/lib/libnvrtc.so.13
    for place in "CUDA_HOME=$PWD/toolkit" "CONDA_PREFIX=$PWD/conda" "LD_LIBRARY_PATH=$PWD/lib:$PWD/toolkit/lib64"; do
        contains "$(env "$place" swbench devices --backend cuda)" 'CUDA 12.4 with NVRTC 12.1'
    done
    if ! ldconfig -p | grep -q 'libnvrtc.so.1[12]' && ! compgen -G '/usr/local/cuda/lib*/libnvrtc.so.1[12]*'; then
        CUDA_HOME=$PWD/newer refuses "no libnvrtc up to the driver's version, 12," run --backend cuda
    fi
}

@test "HIP's devices have their wave, their units and their addresses" {
    provide rocm/lib/lib{amdhip64,hiprtc}.so.6
    export ROCM_PATH=$PWD/rocm
    MOCK_GPU=gfx90a:xnack- MOCK_GPU_COUNT=2 swbench devices --backend hip --json >cdna.json
    holds cdna.json '[.backends[].devices[] | [.id, .limits.subgroup_size, .limits.compute_units]]
        == [["0000:c1:00.0", 64, 2], ["0001:c1:00.0", 64, 2]]'
    MOCK_GPU=gfx1100 swbench devices --backend hip --json >rdna.json
    holds rdna.json '[.backends[].devices[] | [.limits.subgroup_size, .limits.compute_units]] == [[32, 4]]'
    MOCK_GPU_COUNT=0 refuses 'no driver has a device' run --backend hip
}

@test 'one GPU has one id under OpenCL and under CUDA' {
    provide lib/libcuda.so.1 lib/libnvrtc.so.12
    ln -s "$BUILD/tests/mocks/libopencl_gpus.so" lib/driver
    printf '%s\n' 'NVIDIA CUDA|550|cl_khr_pci_bus_info' 'Another name|10de|0001:c1:00.0' >lib/driver.txt
    mkdir vendors
    echo "$PWD/lib/driver" >vendors/driver.icd
    OCL_ICD_VENDORS=$PWD/vendors MOCK_GPU_COUNT=2 swbench devices --backend opencl,cuda --json >gpus.json
    holds gpus.json '[.backends[].devices[].id] | length == 3 and .[0] == .[2] and .[0] != .[1]'
}

@test "a run does not speak of a vendor's API on a machine without that vendor" {
    echo '{"preset_version": 1, "workload": {"query_length": [10], "db_size": 3},
           "sweep": {"backend": ["scalar", "hip"], "repeats": 1}}' >preset.json
    run --separate-stderr -0 swbench run --preset preset.json -o a.json
    [[ $stderr != *hip* ]]
    provide lib/libamdhip64.so.6
    MOCK_GPU_COUNT=0 run --separate-stderr -0 swbench run --preset preset.json -o b.json
    contains "$stderr" 'hip: no driver has a device'
}
