# The CPU backends.

# The baseline stays scalar whatever CFLAGS asks for.
$(BUILD)/workloads/smith_waterman/reference.o: FILE_FLAGS := -fno-tree-vectorize -fno-tree-slp-vectorize

# Each target is compiled for its own instruction set, and chosen at run time.
CPU_TARGETS := kernels/smith_waterman/simd/targets
CPU_MACHINE := $(shell $(CC) -dumpmachine)
LEFT_OUT += $(if $(filter x86_64-%,$(CPU_MACHINE)),,$(wildcard $(CPU_TARGETS)/*_avx*.c)) \
            $(if $(filter aarch64-%,$(CPU_MACHINE)),,$(CPU_TARGETS)/tuned_neon.c) \
            $(call if_with,PARASAIL,,tests/differential/test_parasail.c kernels/smith_waterman/parasail.c)

isa_flags = $(if $(findstring avx2,$(1)),-mavx2) \
            $(if $(findstring avx512,$(1)),-mavx512bw -mprefer-vector-width=512)

# Left alone, clang unrolls short `omp simd` loops before it can vectorize them. gcc keeps the batch
# kernel's zeros in registers that the recurrence needs, and under ASan guards every temporary.
VECTOR_FLAGS := $(if $(findstring clang,$(shell $(CC) --version)),\
                    -mllvm -unroll-full-max-count=2,\
                    -fno-predictive-commoning -fno-sanitize-address-use-after-scope)

$(BUILD)/$(CPU_TARGETS)/%.o: FILE_FLAGS = $(VECTOR_FLAGS) $(call isa_flags,$(@F))
# Instrumented, each of these takes half a minute to compile. The baseline is the same source.
$(BUILD)/$(CPU_TARGETS)/portable_avx2.o $(BUILD)/$(CPU_TARGETS)/portable_avx512bw.o: \
    FILE_FLAGS = $(VECTOR_FLAGS) $(call isa_flags,$(@F)) -O2 -fno-sanitize=all
$(BUILD)/$(CPU_TARGETS)/%.tidy: TIDY_FLAGS = $(call isa_flags,$(@F))

# The same kernels as one OpenCL program, for drivers that run on the CPU. No other API gets it.
VECTORS_PROGRAM := $(BUILD)/kernels/smith_waterman/gpu/vectors/search.cl
ASSETS += $(call if_with,OPENCL,$(VECTORS_PROGRAM))
TEST_TOOLS += $(BUILD)/tests/differential/test_vectors
$(VECTORS_PROGRAM): $(addprefix kernels/vector/,width.h opencl.cl) \
                    $(addprefix kernels/smith_waterman/,\
                        simd/operands.h simd/look_up/opencl.cl simd/batch.h \
                        simd/pair.h simd/ceiling.h gpu/vectors/layout.h gpu/vectors/search.cl)
	@mkdir -p $(@D)
	@sed -e '/^#include/d' -e '/^#pragma once/d' $^ >$@

$(BUILD)/tests/unit/test_scoring: \
    LIBRARIES += $(call if_with,PARASAIL,$(shell $(PKG_CONFIG) --libs parasail-1))

.PHONY: bench-cpu bench-scaling test-neon

# PARTS=threads sweeps thread counts instead; the script lists the other parts.
bench-cpu: $(BUILD)/swbench
	@scripts/bench-cpu.sh $< $(BUILD)/bench-cpu $(PARTS) -- --force

$(BUILD)/tests/bench/scaling: $(BUILD)/tests/bench/scaling.o $(BUILD)/libswbench.a
	@$(LINK) -o $@ $^ $(LIBRARIES)

bench-scaling: $(BUILD)/tests/bench/scaling
	@$<

# The simd backend's tests, cross-compiled and emulated.
AARCH64_CC ?= aarch64-linux-gnu-gcc
NEON_SOURCES := tests/differential/test_simd.c $(wildcard tests/support/cases*.c) \
                $(wildcard kernels/smith_waterman/simd/*.c backends/cpu/*.c) \
                kernels/smith_waterman/strands.c kernels/settings.c kernels/threads.c kernels/isa.c \
                $(CPU_TARGETS)/tuned_neon.c $(CPU_TARGETS)/portable_baseline.c \
                $(addprefix workloads/smith_waterman/,reference.c sequences.c) \
                $(addprefix support/,clock.c error.c memory.c message.c)

test-neon:
	@mkdir -p $(BUILD)
	@$(AARCH64_CC) $(LANGUAGE) -I. -Itests/cross -D_GNU_SOURCE $(WARNINGS) -Werror -O2 \
	    -o $(BUILD)/test_neon $(NEON_SOURCES)
	qemu-aarch64 -L /usr/aarch64-linux-gnu $(BUILD)/test_neon
