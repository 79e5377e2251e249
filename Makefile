# Targets: all, bench, test, lint, sanitize, install, uninstall, dist, clean.
# Everything is built under $(BUILD). Each file in make/ adds one part's rules.

VERSION := 0.2.0
BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config

.PHONY: all clean FORCE
.DELETE_ON_ERROR:
.SECONDARY:
all: $(BUILD)/swbench

# An optional library is used if it is installed; WITH_PAPI=0 and the like leave it out.
installed = $(shell $(PKG_CONFIG) --exists $(1) && echo 1 || echo 0)
WITH_OPENCL ?= $(call installed,OpenCL)
WITH_VULKAN ?= $(if $(shell command -v glslangValidator),$(call installed,vulkan),0)
WITH_PAPI ?= $(call installed,papi)
WITH_PARASAIL ?= $(call installed,parasail-1)
WITH_CFITSIO ?= $(call installed,cfitsio)
WITH_VERILATOR ?= $(if $(shell command -v $(firstword $(CXX)) >/dev/null && \
                               verilator --version 2>&1 | grep '^Verilator [5-9]'),1,0)
OPTIONAL := OPENCL VULKAN PAPI PARASAIL CFITSIO VERILATOR
$(foreach part,$(OPTIONAL),$(eval WITH_$(part) := $(WITH_$(part))))
if_with = $(if $(filter 1,$(WITH_$(1))),$(2),$(3))

# Optional libraries give only their headers: the program loads them when it runs. Some are known by
# names that change with their version.
LINKED := libcjson zlib
PACKAGES := $(LINKED) libxxhash $(call if_with,OPENCL,OpenCL) $(call if_with,VULKAN,vulkan) \
            $(call if_with,PAPI,papi) $(call if_with,PARASAIL,parasail-1) $(call if_with,CFITSIO,cfitsio)
soname = $(shell objdump -p $(shell $(PKG_CONFIG) --variable=libdir $(1))/$(2) | sed -n 's/ *SONAME *//p')
SONAMES := $(call if_with,PAPI,-DPAPI_LIBRARY=\"$(call soname,papi,libpapi.so)\") \
           $(call if_with,PARASAIL,-DPARASAIL_LIBRARY=\"$(call soname,parasail-1,libparasail.so)\") \
           $(call if_with,CFITSIO,-DCFITSIO_LIBRARY=\"$(call soname,cfitsio,libcfitsio.so)\")
WARNINGS := -Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes \
            -Wformat=2 -Wno-format-truncation -Wundef -Wvla -Wno-unknown-warning-option \
            $(if $(WERROR),-Werror)
PREPROCESS := -I. -I$(BUILD) -D_GNU_SOURCE $(SONAMES) \
              $(foreach part,$(OPTIONAL),-DWITH_$(part)=$(WITH_$(part))) \
              $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(PACKAGES))) $(CPPFLAGS)
LANGUAGE := -std=gnu11 -fopenmp
# One set of objects serves the program and the shared library.
SHAREABLE := -fPIC -fno-semantic-interposition
LIBRARIES := $(shell $(PKG_CONFIG) --libs $(LINKED)) -ldl -lm $(LDLIBS)

# A file that needs more flags sets FILE_FLAGS on its object.
COMPILE = $(CC) $(LANGUAGE) $(SHAREABLE) $(PREPROCESS) $(WARNINGS) $(CFLAGS) $(FILE_FLAGS)
LINK = $(CC) -fopenmp $(CFLAGS) $(LDFLAGS)

# Replaces the target with standard input only if they differ, so that nothing rebuilds needlessly.
update = { mkdir -p $(@D); cat >$@.new; cmp -s $@.new $@ && rm $@.new || mv $@.new $@; }

# The parts add to ASSETS (files to embed), LEFT_OUT (sources that this build cannot compile) and
# PLUGINS (libraries that the program finds beside itself, or where they are installed).
ASSETS :=
PLUGINS :=
LEFT_OUT :=
include $(filter-out make/checks.mk,$(sort $(wildcard make/*.mk)))

SOURCES := $(filter-out $(LEFT_OUT),\
             $(sort $(shell find support workloads kernels backends library harness -name '*.c')))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/assets.o

$(BUILD)/swbench: $(BUILD)/harness/main.o $(BUILD)/libswbench.a | $(PLUGINS)
	$(LINK) -o $@ $^ $(LIBRARIES)

$(BUILD)/libswbench.a: $(filter-out $(BUILD)/harness/main.o,$(OBJECTS))
	@rm -f $@
	@$(AR) rcs $@ $^

$(BUILD)/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(COMPILE) -MMD -MP -c -o $@ $<

$(BUILD)/flags: FORCE
	@echo '$(CC) $(SHAREABLE) $(PREPROCESS) $(WARNINGS) $(CFLAGS)' | $(update)

$(BUILD)/assets.list: FORCE
	@echo $(sort $(ASSETS)) | $(update)

$(BUILD)/assets.c: scripts/embed.sh $(BUILD)/assets.list $(ASSETS)
	@scripts/embed.sh $(BUILD) $(sort $(ASSETS)) >$@

$(BUILD)/assets.o $(BUILD)/tests/assets.o: %.o: %.c $(BUILD)/flags
	@$(COMPILE) -c -o $@ $<

clean:
	rm -rf $(BUILD)

include make/checks.mk
-include $(shell find $(BUILD) -name toolkits -prune -o -name '*.d' -print 2>/dev/null)
