# Tests of the GPU backends, and checks for GPUs that the machine lacks.

LEFT_OUT += $(call if_with,VULKAN,,tests/vendors/defaults.c tests/unit/test_vulkan_limits.c) \
            $(call if_with,OPENCL,,tests/vendors/defaults.c tests/vendors/described.c tests/mocks/miscounting.c)
TEST_TOOLS += $(BUILD)/tests/differential/test_opencl $(BUILD)/tests/differential/test_vulkan \
              $(BUILD)/tests/mocks/libaborting_driver.so $(BUILD)/tests/mocks/libgpu_runtime.so \
              $(call if_with,OPENCL,$(BUILD)/tests/mocks/libmiscounting.so)

VENDOR_TOOLS := $(BUILD)/tests/vendors
EMULATED := tests/mocks/with-gpu.sh $(BUILD)
NATIVE_PROGRAMS := $(filter %.cu,$(GPU_PROGRAMS) $(TEST_GPU_PROGRAMS))
PTX_PROGRAMS := $(foreach kernel,$(shell find kernels tests -name '*.kernel'),\
    $(addprefix $(BUILD)/$(basename $(kernel))-,$(addsuffix .cu,$(call listed,$(kernel),ptx-variants))))
# Half precision is HIP's alone; see cuda_pairs.h.
CUDA_PROGRAMS := $(filter-out %-fp16.cu,$(NATIVE_PROGRAMS))
HIP_PROGRAMS := $(filter-out $(PTX_PROGRAMS),$(NATIVE_PROGRAMS))

.PHONY: check-vendors check-spills check-cuda check-hip check-hip-host
check-vendors: check-spills check-cuda check-hip-host check-hip

check-spills: $(VENDOR_TOOLS)/defaults
	tests/vendors/check-spills.sh $(BUILD)

check-cuda: $(BUILD)/swbench $(VENDOR_TOOLS)/compile $(CUDA_PROGRAMS)
	@tests/vendors/compile-all.sh $(BUILD) sm_90 $(CUDA_PROGRAMS)

# A part of check-hip that is quick, and needs no toolkit.
check-hip-host: $(VENDOR_TOOLS)/hip_suite $(BUILD)/tests/mocks/libgpu_runtime.so
	$(EMULATED) gfx90a $< 'lanes_shuffle*'

check-hip: $(addprefix $(VENDOR_TOOLS)/,compile hip_suite) $(BUILD)/tests/mocks/libgpu_runtime.so \
           $(BUILD)/swbench $(HIP_PROGRAMS)
	@tests/vendors/compile-all.sh $(BUILD) 'gfx90a gfx942 gfx1100' $(HIP_PROGRAMS)
	$(EMULATED) gfx90a $(VENDOR_TOOLS)/hip_suite
	$(EMULATED) gfx1100 $(VENDOR_TOOLS)/hip_suite

$(VENDOR_TOOLS)/defaults: $(VENDOR_TOOLS)/described.o
$(VENDOR_TOOLS)/defaults $(VENDOR_TOOLS)/compile: %: %.o $(BUILD)/libswbench.a
	@$(link_objects) -rdynamic
