# libFuzzer targets for the readers of users' files. They need clang and its run-time libraries.
#
#     make fuzz                                          a short, repeatable run of each
#     make fuzz-matrix FUZZ_FLAGS=-max_total_time=3600   a long run of one
#
# An input that fails is saved under $(BUILD)/fuzz/; give it to the target's program to repeat that.

FUZZ_CC ?= clang
FUZZ_FLAGS ?= -seed=1 -runs=10000
FUZZ_TARGETS := $(basename $(notdir $(filter-out $(LEFT_OUT),$(wildcard tests/fuzz/*.c))))
FUZZ_SANITIZERS := address,undefined,float-cast-overflow -fno-sanitize-recover=all

# Beside tests/fuzz/seeds/TARGET.
FUZZ_SEEDS_matrix := workloads/smith_waterman/matrices
FUZZ_SEEDS_preset := workloads/presets

.PHONY: fuzz fuzzers
fuzz: $(FUZZ_TARGETS:%=fuzz-%)

fuzzers:
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/fuzz CC='$(FUZZ_CC)' \
	    CFLAGS='-O1 -g -ffunction-sections -fdata-sections \
	            -fsanitize=fuzzer-no-link,$(FUZZ_SANITIZERS)' \
	    ASSETS='$(filter workloads/%,$(ASSETS))' $(FUZZ_TARGETS:%=$(BUILD)/fuzz/%.fuzzer)

fuzz-%: fuzzers
	@cd $(BUILD)/fuzz && rm -rf $*.corpus && mkdir $*.corpus && \
	    ./$*.fuzzer -max_len=8192 -timeout=20 $(FUZZ_FLAGS) $*.corpus \
	        $(abspath $(wildcard tests/fuzz/seeds/$*) $(FUZZ_SEEDS_$*)) >$*.log 2>&1 || \
	    { tail -n 60 $*.log; exit 1; }
	@echo "FUZZ $*: $$(tail -n 1 $(BUILD)/fuzz/$*.log)"

# Only the readers are built. The linker drops their other functions, and with them the backends.
FUZZED := $(filter-out $(LEFT_OUT),\
              $(wildcard support/*.c workloads/*.c workloads/*/*.c harness/results/*.c)) \
          $(addprefix harness/,devices/axes.c devices/selection.c devices/target.c devices/tuning.c \
                               devices/names.c sweep/options.c) kernels/settings.c

$(BUILD)/%.fuzzer: $(BUILD)/tests/fuzz/%.o $(FUZZED:%.c=$(BUILD)/%.o) $(BUILD)/assets.o
	@$(CC) $(CFLAGS) $(LDFLAGS) -fopenmp -fsanitize=fuzzer -Wl,--gc-sections,-z,start-stop-gc -o $@ $^ \
	    $(shell $(PKG_CONFIG) --libs $(LINKED))
