# GPU programs. Each is a dialect, layout.h, an arithmetic, recurrence.h and a kernel, joined into
# one source: KERNEL-ARITHMETIC.cl, which the driver compiles, or KERNEL-ARITHMETIC-EXCHANGE.spv.

GPU := kernels/gpu
GPU_BUILD := $(BUILD)/$(GPU)
GPU_PARTS := $(wildcard $(GPU)/*.h $(GPU)/*/*)
OPENCL_ARITHMETIC := $(basename $(notdir $(wildcard $(GPU)/arithmetic/*.h)))
VULKAN_ARITHMETIC := $(filter-out dpx% ptx%,$(OPENCL_ARITHMETIC))

OPENCL_PROGRAMS := $(OPENCL_ARITHMETIC:%=search-%.cl) $(OPENCL_ARITHMETIC:%=ceiling-%.cl) \
                   rotation-int32.cl
VULKAN_PROGRAMS := $(VULKAN_ARITHMETIC:%=search-%-shuffle.spv) \
                   $(VULKAN_ARITHMETIC:%=search-%-local.spv) \
                   $(VULKAN_ARITHMETIC:%=ceiling-%-local.spv) rotation-int32-shuffle.spv

ASSETS += $(addprefix $(GPU_BUILD)/,$(call if_with,OPENCL,$(OPENCL_PROGRAMS)) \
                                    $(call if_with,VULKAN,$(VULKAN_PROGRAMS)))
LEFT_OUT += $(call if_with,OPENCL,,$(filter-out %/backend.c,$(wildcard backends/opencl/*.c))) \
            $(call if_with,VULKAN,,$(filter-out %/backend.c,$(wildcard backends/vulkan/*.c)))

name_part = $(word $(1),$(subst -, ,$*))
join_parts = mkdir -p $(@D) && cat $(GPU)/dialects/$(1) $(GPU)/layout.h \
    $(if $(filter dpx ptx%,$(call name_part,2)),$(GPU)/dialects/ptx.cl) \
    $(GPU)/arithmetic/$(call name_part,2).h $(GPU)/recurrence.h $(GPU)/$(call name_part,1).h

$(GPU_BUILD)/%.cl: $(GPU_PARTS)
	@$(call join_parts,opencl.cl) >$@

$(GPU_BUILD)/%.spv: $(GPU_PARTS)
	@echo "GLSL $*"
	@$(call join_parts,vulkan.glsl) >$(@:.spv=.comp)
	@glslangValidator --quiet --target-env vulkan1.1 -o $@ $(@:.spv=.comp) \
	    -DSHUFFLE=$(if $(filter shuffle,$(call name_part,3)),1,0)

.PHONY: check-vendors
LEFT_OUT += $(call if_with,VULKAN,,tests/vendors/defaults.c)
TEST_TOOLS += $(BUILD)/tests/differential/test_opencl $(BUILD)/tests/differential/test_vulkan \
              $(BUILD)/tests/mocks/libaborting_driver.so

check-vendors: $(BUILD)/tests/vendors/defaults $(OPENCL_PROGRAMS:%=$(GPU_BUILD)/%)
	tests/vendors/check-vendors.sh $(BUILD)

$(BUILD)/tests/vendors/defaults: %: %.o $(BUILD)/libswbench.a
	@$(LINK) -o $@ $^ $(LIBRARIES)
