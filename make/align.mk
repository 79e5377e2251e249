# Alignments.

ALIGN_TARGETS := kernels/smith_waterman/align/targets
LEFT_OUT += $(if $(filter x86_64-%,$(shell $(CC) -dumpmachine)),,$(ALIGN_TARGETS)/avx2.c) \
            $(call if_with,PARASAIL,,tests/differential/test_align.c tests/bench/align.c)
$(BUILD)/$(ALIGN_TARGETS)/%.o: FILE_FLAGS = $(VECTOR_FLAGS) $(call isa_flags,$(@F))
$(BUILD)/$(ALIGN_TARGETS)/%.tidy: TIDY_FLAGS = $(call isa_flags,$(@F))

$(BUILD)/tests/differential/test_align $(BUILD)/tests/bench/align: \
    LIBRARIES += $(shell $(PKG_CONFIG) --libs parasail-1)

$(BUILD)/tests/bench/align: $(BUILD)/tests/bench/align.o $(BUILD)/libswbench.a
	@$(link_objects)

.PHONY: bench-align
bench-align: $(BUILD)/tests/bench/align
	@$<

# Against real samtools, blastp and blastn. It needs `scripts/install-packages.sh alignments`.
.PHONY: check-alignments
check-alignments: $(BUILD)/swbench
	BUILD=$(abspath $(BUILD)) bats --print-output-on-failure tests/alignments/peers.bats
