# swbench with backends that fail on purpose, and the benchmarks of the harness itself.

.PHONY: bench-overhead bench-tuner

# The object's registries come first, so the library's are not linked.
TEST_TOOLS += $(BUILD)/swbench-faulty $(BUILD)/tests/mocks/libnvidia-ml.so.1
$(BUILD)/swbench-faulty: $(BUILD)/harness/main.o $(BUILD)/tests/faults/backends.o \
                         $(BUILD)/libswbench.a
	@$(LINK) -o $@ $^ $(LIBRARIES)

$(BUILD)/tests/bench/overhead: $(BUILD)/tests/bench/overhead.o $(BUILD)/libswbench.a
	@$(LINK) -o $@ $^ $(LIBRARIES)

bench-overhead: $(BUILD)/tests/bench/overhead
	@$<

# For example: make bench-tuner TUNE='--backend opencl --device gpu --db-size 100000 --query-length 567'
bench-tuner: $(BUILD)/swbench
	@SWBENCH=$< scripts/bench-tuner.sh $(TUNE)
