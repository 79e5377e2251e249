# The SYCL plug-in, which only the targets here build. docs/sycl.md describes the variables.

SYCL_CXX ?= icpx
SYCL_FLAGS ?= -fsycl -fsycl-device-code-split=per_kernel -fp-model=precise
SYCL_TARGET_FLAGS ?=
SYCL_FOLDER ?= $(BUILD)/sycl
SYCL_PLUGIN ?= $(BUILD)/libswbench-sycl.so

# A program makes a kernel's body into that of a class.
SYCL_PRELUDE := backends/sycl/programs.hpp $(DIALECTS)/sycl.hpp backends/sycl/launch.hpp
$(BUILD)/%.cpp: $$(call kernel_of,$$*) $(KERNEL_HEADERS) $(SYCL_PRELUDE)
	@mkdir -p $(@D)
	@{ scripts/join-kernel.sh '' $(SYCL_PRELUDE) && echo 'struct program : invocation {' && \
	   scripts/join-kernel.sh '$(word 2,$(name_parts))' $(DIALECTS)/common.h $< && \
	   printf '};\n\nvoid add_program(std::vector<form> &forms)\n{\n    %s\n}\n' \
	       'add_forms<program, SHUFFLE>(forms, "$*");'; } >$@

# The tests' programs are in the plug-in too, so that a user tests the very file that is measured.
$(BUILD)/sycl/programs.cpp: scripts/join-sycl.sh $(filter %.cpp,$(GPU_PROGRAMS) $(TEST_GPU_PROGRAMS))
	@mkdir -p $(@D)
	@$< $(BUILD) '$(SYCL_PRELUDE)' $(filter %.cpp,$^) >$@

# A plug-in that is left over from other kernels or structures is refused.
$(BUILD)/sycl_fingerprint.h: $(filter %.cpp,$(GPU_PROGRAMS)) backends/sycl/plugin.h backends/backend.h \
                             backends/gpu/adapter.h backends/gpu/compute.h support/error.h
	@cat $^ | cksum | sed 's/\([0-9]*\).*/#define SYCL_FINGERPRINT \1U/' >$@
$(BUILD)/backends/sycl/loader.o: $(BUILD)/sycl_fingerprint.h

SYCL_LANGUAGE := -std=c++20 -I. -I$(BUILD)
# A loop cannot be unrolled before its constants are known, which is no cause for a warning.
SYCL_COMPILE = $(SYCL_CXX) $(SYCL_LANGUAGE) -O2 -fPIC -fvisibility=hidden -Wno-pass-failed \
               $(if $(WERROR),-Werror) $(SYCL_FLAGS) $(SYCL_TARGET_FLAGS)
SYCL_HOME = $(abspath $(dir $(shell command -v $(SYCL_CXX)))..)

.PHONY: sycl
sycl: $(BUILD)/swbench $(SYCL_PLUGIN)

$(SYCL_FOLDER)/flags: FORCE
	@command -v $(SYCL_CXX) >/dev/null || \
	    { echo 'There is no $(SYCL_CXX): set SYCL_CXX, or use scripts/with-sycl.sh.' >&2; exit 1; }
	@echo '$(SYCL_HOME) $(SYCL_COMPILE)' | $(update)

$(SYCL_FOLDER)/plugin.o: backends/sycl/plugin.cpp $(BUILD)/sycl_fingerprint.h
$(SYCL_FOLDER)/programs.o: $(BUILD)/sycl/programs.cpp
$(SYCL_FOLDER)/plugin.o $(SYCL_FOLDER)/programs.o: $(SYCL_FOLDER)/flags
	@echo "SYCL $(filter %.cpp,$^)"
	@$(SYCL_COMPILE) -c -o $@ $(filter %.cpp,$^)

$(SYCL_PLUGIN): $(SYCL_FOLDER)/plugin.o $(SYCL_FOLDER)/programs.o
	$(SYCL_COMPILE) -shared -o $@ $^ -Wl,-rpath,$(SYCL_HOME)/lib

# Checks. Those of `make test` need no SYCL: they take a mock for the plug-in.

TEST_TOOLS += $(BUILD)/tests/mocks/libsycl_plugin.so
$(BUILD)/tests/mocks/libsycl_plugin.so: tests/mocks/sycl_plugin.c $(BUILD)/sycl_fingerprint.h
	@mkdir -p $(@D)
	@$(CC) -I. -I$(BUILD) -shared -fPIC -o $@ $<
$(BUILD)/tests/mocks/sycl_plugin.o: $(BUILD)/sycl_fingerprint.h

.PHONY: test-sycl test-sycl-plain check-sycl lint-sycl bench-sycl
SYCL_SUITES := $(addprefix $(BUILD)/tests/,sycl/suite sycl/exceptions \
                   differential/test_bfs differential/test_clean differential/test_md)
WITH_SYCL = BUILD=$(BUILD) SYCL_CXX=$(SYCL_CXX) scripts/with-sycl.sh

test-sycl: $(SYCL_SUITES)
	+$(WITH_SYCL) $(MAKE) sycl
	$(WITH_SYCL) tests/sycl/run-suites.sh $(BUILD)

# The plug-in as AdaptiveCpp would get it.
test-sycl-plain: PLAIN := $(BUILD)/sycl/plain
test-sycl-plain: $(BUILD)/tests/sycl/suite
	+$(WITH_SYCL) $(MAKE) sycl SYCL_FOLDER=$(PLAIN) SYCL_PLUGIN=$(PLAIN)/plugin.so \
	    SYCL_TARGET_FLAGS='$(SYCL_TARGET_FLAGS) -DSPECIALIZES=0'
	SWBENCH_SYCL_PLUGIN=$(PLAIN)/plugin.so $(WITH_SYCL) $(BUILD)/swbench devices --backend sycl | \
	    grep 'constants not specialized'
	SWBENCH_SYCL_PLUGIN=$(PLAIN)/plugin.so $(WITH_SYCL) $<

check-vendors: check-sycl
check-sycl: $(BUILD)/swbench
	+$(WITH_SYCL) tests/sycl/compile-for-gpus.sh $(BUILD)

lint-sycl: $(BUILD)/sycl_fingerprint.h
	$(WITH_SYCL) tests/sycl/lint.sh $(SYCL_LANGUAGE)

bench-sycl:
	+$(WITH_SYCL) $(MAKE) sycl
	$(WITH_SYCL) scripts/bench-sycl.sh $(BUILD)/swbench $(BUILD)/sycl.json
