# GPU programs. A file NAME.kernel is joined to each dialect, and built in the forms that it lists:
#
#     //! variants A B            NAME-A and NAME-B in place of NAME; see scripts/join-kernel.sh
#     //! ptx-variants C          the same, for the APIs that take inline PTX
#     //! exchanges local shuffle   whether it is built with SHUFFLE as 0 (the default), 1 or both
#
# OpenCL gets PROGRAM.cl, and CUDA and HIP get PROGRAM.cu, which their drivers compile. Vulkan gets
# PROGRAM.spv, or PROGRAM-shuffle.spv and PROGRAM-shuffle-rejoin.spv; vulkan.glsl says why.
# SYCL gets PROGRAM.cpp; see sycl.mk.

DIALECTS := kernels/dialects
KERNEL_HEADERS := scripts/join-kernel.sh $(wildcard $(DIALECTS)/*) \
                  $(shell find kernels tests -path '*/gpu/*.h')

# Of the kernel $(1).
listed = $(shell sed -n 's|^//! $(2) ||p' $(1))
programs = $(addprefix $(BUILD)/$(basename $(1)),$(addprefix -,$(2)))$(if $(2),,$(BUILD)/$(basename $(1)))
source_programs = $(addsuffix $(2),\
    $(call programs,$(1),$(strip $(call listed,$(1),variants) $(call listed,$(1),ptx-variants))))
spirv_suffixes = $(if $(filter shuffle,$(1)),-shuffle.spv -shuffle-rejoin.spv,.spv)
vulkan_programs = $(foreach exchange,$(or $(call listed,$(1),exchanges),local),\
    $(foreach suffix,$(call spirv_suffixes,$(exchange)),\
              $(addsuffix $(suffix),$(call programs,$(1),$(call listed,$(1),variants)))))
# Of the kernels under the folder $(1).
programs_under = $(foreach kernel,$(sort $(shell find $(1) -name '*.kernel')),\
    $(call source_programs,$(kernel),.cu) $(call if_with,OPENCL,$(call source_programs,$(kernel),.cl)) \
    $(addsuffix .cpp,$(call programs,$(kernel),$(call listed,$(kernel),variants))) \
    $(call if_with,VULKAN,$(call vulkan_programs,$(kernel))))

GPU_PROGRAMS := $(call programs_under,kernels)
TEST_GPU_PROGRAMS := $(call programs_under,tests)
ASSETS += $(GPU_PROGRAMS)
LEFT_OUT += $(call if_with,OPENCL,,$(filter-out %/backend.c,$(wildcard backends/opencl/*.c))) \
            $(call if_with,VULKAN,,$(filter-out %/backend.c,$(wildcard backends/vulkan/*.c)))

# A program's name is its kernel's, which has no dash, and then its variant and exchange.
name_parts = $(subst -, ,$*)
has_part = $(if $(filter $(1),$(name_parts)),1,0)
kernel_of = $(firstword $(subst -, ,$(1))).kernel
join_with = mkdir -p $(@D) && scripts/join-kernel.sh '$(word 2,$(name_parts))' $(DIALECTS)/$(1) \
    $(DIALECTS)/common.h $<

.SECONDEXPANSION:
$(BUILD)/%.cl: $$(call kernel_of,$$*) $(KERNEL_HEADERS)
	@$(call join_with,opencl.cl) >$@

$(BUILD)/%.cu: $$(call kernel_of,$$*) $(KERNEL_HEADERS)
	@$(call join_with,cuda.cu) >$@

$(BUILD)/%.spv: $$(call kernel_of,$$*) $(KERNEL_HEADERS)
	@echo "GLSL $*"
	@$(call join_with,vulkan.glsl) >$(@:.spv=.comp)
	@glslangValidator --quiet --target-env vulkan1.1 -o $@ $(@:.spv=.comp) \
	    -DSHUFFLE=$(call has_part,shuffle) -DREJOIN=$(call has_part,rejoin)
