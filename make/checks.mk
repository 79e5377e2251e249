# Tests and linters. Every tests/*/test_*.c is a cmocka program, and is linked with tests/support/.
# A part adds what its end-to-end tests need to TEST_TOOLS.

.PHONY: test test-programs test-units test-commands test-readers sanitize
.PHONY: lint lint-format lint-tidy lint-shell lint-layers format

TEST_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(filter-out $(LEFT_OUT),$(wildcard tests/*/test_*.c)))
TEST_SUPPORT := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/support/*.c))
COMMAND_TESTS := $(wildcard tests/e2e/*.bats)

# An object comes before the library, so what a mock defines is linked in place of the real thing.
link_objects = $(LINK) -o $@ $(filter %.o,$^) $(filter %.a,$^) $(LIBRARIES)

$(TEST_PROGRAMS) $(VENDOR_TOOLS)/cuda_suite $(VENDOR_TOOLS)/hip_suite \
        $(addprefix $(BUILD)/tests/,webgpu/suite sycl/suite sycl/exceptions): \
        %: %.o $(TEST_SUPPORT) $(BUILD)/tests/assets.o $(BUILD)/libswbench.a
	@$(link_objects) -lcmocka

$(filter $(BUILD)/tests/simulated/%,$(TEST_PROGRAMS)): $(BUILD)/tests/mocks/simulation.o
$(BUILD)/tests/unit/test_gpu_search: $(BUILD)/tests/mocks/null_gpu.o

$(BUILD)/tests/assets.c: $(BUILD)/assets.c $(TEST_GPU_PROGRAMS)
	@mkdir -p $(@D)
	@scripts/embed.sh $(BUILD) $(sort $(ASSETS) $(TEST_GPU_PROGRAMS)) >$@

TEST_TOOLS += $(BUILD)/swbench-example
$(BUILD)/swbench-example: $(patsubst %.c,$(BUILD)/%.o,harness/main.c $(wildcard tests/example/*.c)) \
                          $(BUILD)/tests/assets.o $(BUILD)/libswbench.a
	@$(link_objects)

$(BUILD)/tests/mocks/lib%.so: tests/mocks/%.c
	@mkdir -p $(@D)
	@$(CC) -D_GNU_SOURCE -shared -fPIC -o $@ $<

test: test-programs test-commands
test-programs: $(TEST_PROGRAMS:%=%.run)
test-units: $(addsuffix .run,$(filter-out $(BUILD)/tests/differential/%,$(TEST_PROGRAMS)))
test-commands: $(COMMAND_TESTS:%=%.run)
# The commands that read users' files.
test-readers: $(patsubst %,tests/e2e/%.bats.run,input result_files merge search bfs clean md)

$(BUILD)/tests/%.run: $(BUILD)/tests/% FORCE
	$<

tests/e2e/%.bats.run: tests/e2e/%.bats $(BUILD)/swbench $(TEST_TOOLS) FORCE
	BUILD=$(abspath $(BUILD)) bats --print-output-on-failure $<

SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
SANITIZED ?= test
# PoCL only: other vendors' drivers load libraries in ways that AddressSanitizer refuses.
# Its LLVM gives a thread a signal stack, which AddressSanitizer would free as its own.
sanitize:
	OCL_ICD_VENDORS=/etc/OpenCL/vendors/pocl.icd ASAN_OPTIONS=use_sigaltstack=0 \
	LSAN_OPTIONS=suppressions=$(abspath tests/support/leaks.supp):print_suppressions=0 \
	    $(MAKE) BUILD=$(BUILD)/sanitize SIMULATORS=$(SIMULATORS) \
	    CFLAGS='-O1 -g $(SANITIZERS)' $(SANITIZED)

FOLDERS := support workloads kernels backends library harness tests
FORMATTED = $(shell find $(FOLDERS) -name '*.[ch]' -o -name '*.cl' -o -name '*.glsl' \
                                    -o -name '*.cu' -o -name '*.[ch]pp' -o -name '*.kernel')
TIDIED = $(filter-out $(LEFT_OUT),$(shell find $(FOLDERS) -name '*.c'))
SHELL_SCRIPTS = $(wildcard .ci/run) $(shell find scripts tests -name '*.sh' -o -name '*.ba[st][sh]')

lint: lint-format lint-tidy lint-shell lint-layers

lint-format:
	@clang-format --dry-run --Werror $(FORMATTED)

lint-tidy: $(TIDIED:%.c=$(BUILD)/%.tidy)

# A tenth of the default, which alone would take CI past ten minutes.
ANALYZER_DEPTH := -Xclang -analyzer-config -Xclang max-nodes=20000

# The object is a prerequisite so that a changed header has the file checked again.
$(BUILD)/%.tidy: %.c $(BUILD)/%.o .clang-tidy
	@echo "TIDY $<"
	@$(CC) $(LANGUAGE) $(PREPROCESS) $(WARNINGS) $(TIDY_FLAGS) -Werror -fsyntax-only $<
	@clang-tidy --quiet $< -- $(LANGUAGE) $(PREPROCESS) $(WARNINGS) $(TIDY_FLAGS) -Werror \
	    $(ANALYZER_DEPTH) \
	    >$@.log 2>&1 || { cat $@.log; exit 1; }
	@touch $@

lint-layers:
	scripts/check-layers.sh

lint-shell:
	shellcheck --external-sources $(SHELL_SCRIPTS)

format:
	@clang-format -i $(FORMATTED)
