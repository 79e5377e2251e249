# The backend webgpu. Its programs are NAME-webgpu.spv, of the variants that WGSL has the types for.
# They need only glslang; running them needs wgpu-native, which `make webgpu` fetches.

WGPU_TOOLKIT := $(abspath $(BUILD)/toolkits/webgpu)
WGPU_PACKAGES := wgpu-native=27.0.4.0 webgpu-headers=0.0.0.2024.11.12.bac5208
WGPU_PREFIX ?= $(patsubst %/include/wgpu.h,%,$(firstword $(wildcard \
                   $(addsuffix /include/wgpu.h,$(WGPU_TOOLKIT) $(CONDA_PREFIX) /usr/local))))
WITH_WEBGPU ?= $(if $(WGPU_PREFIX),$(WITH_VULKAN),0)

webgpu_programs = $(foreach kernel,$(sort $(shell find $(1) -name '*.kernel')),\
    $(if $(filter local,$(or $(call listed,$(kernel),exchanges),local)),$(addsuffix -webgpu.spv,\
         $(call programs,$(kernel),$(filter-out int16 fp16 double,$(call listed,$(kernel),variants))))))
WEBGPU_PROGRAMS := $(call if_with,VULKAN,$(call webgpu_programs,kernels))
ASSETS += $(WEBGPU_PROGRAMS)
TEST_GPU_PROGRAMS += $(call if_with,VULKAN,$(call webgpu_programs,tests))
$(filter $(BUILD)/kernels/md/%,$(WEBGPU_PROGRAMS)): workloads/md/normal.h

# For a later version of Vulkan, glslang marks read-only buffers in a way that naga does not see.
$(BUILD)/%-webgpu.spv: $$(call kernel_of,$$*) $(KERNEL_HEADERS)
	@echo "GLSL $*-webgpu"
	@$(call join_with,webgpu.glsl) >$(@:.spv=.comp)
	@glslangValidator --quiet --target-env vulkan1.0 -o $@ $(@:.spv=.comp) -DSHUFFLE=0 -DREJOIN=0

# Only these files see the headers, so that fetching them rebuilds nothing else.
WGPU_SOURCES := $(addprefix backends/webgpu/,commands.c context.c devices.c memory.c pipelines.c)
WGPU_STEMS := $(addprefix $(BUILD)/,$(basename $(WGPU_SOURCES)) backends/webgpu/backend)
WGPU_FLAGS := -DWITH_WEBGPU=$(WITH_WEBGPU) $(if $(WGPU_PREFIX),-idirafter $(WGPU_PREFIX)/include)
LEFT_OUT += $(call if_with,WEBGPU,,$(WGPU_SOURCES))
$(WGPU_STEMS:=.o): FILE_FLAGS := $(WGPU_FLAGS)
$(WGPU_STEMS:=.tidy): TIDY_FLAGS := $(WGPU_FLAGS)
$(WGPU_STEMS:=.o): $(BUILD)/webgpu.flags
$(BUILD)/webgpu.flags: FORCE
	@echo '$(WGPU_FLAGS)' | $(update)

.PHONY: webgpu test-webgpu check-webgpu

$(WGPU_TOOLKIT)/include/wgpu.h:
	micromamba create --yes --quiet --prefix $(WGPU_TOOLKIT) --channel conda-forge $(WGPU_PACKAGES)

webgpu: $(WGPU_TOOLKIT)/include/wgpu.h
	@$(MAKE) --no-print-directory all
	@echo 'To use the backend webgpu: export LD_LIBRARY_PATH=$(WGPU_TOOLKIT)/lib'

# `test-webgpu` is the part of `check-webgpu` that CI has the time for.
WEBGPU_SUITES := $(BUILD)/tests/webgpu/suite $(addprefix $(BUILD)/tests/differential/test_,bfs clean md)
test-webgpu check-webgpu: $(WGPU_TOOLKIT)/include/wgpu.h $(WEB_TRANSLATOR)
	@$(MAKE) --no-print-directory all $(WEBGPU_SUITES)
	BUILD=$(abspath $(BUILD)) CONDA_PREFIX=$(WGPU_TOOLKIT) THOROUGH=$(filter check-%,$@) \
	    bats --print-output-on-failure tests/webgpu
