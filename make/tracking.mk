# The regression gate: checks of its CI step and workflow, and the benchmark of its error rates.

.PHONY: test-ci-step lint-workflow bench-compare
ACTIONLINT ?= actionlint

test-ci-step:
	bats --print-output-on-failure tests/ci

# The workflow is checked where users copy it from.
lint-workflow:
	@mkdir -p $(BUILD)
	sed -n '/^```yaml$$/,/^```$$/{/^```/!p}' docs/ci.md >$(BUILD)/workflow.yml
	$(ACTIONLINT) $(BUILD)/workflow.yml

$(BUILD)/swbench-slower-%: tests/bench/slower_simd.c $(BUILD)/harness/main.o $(BUILD)/libswbench.a
	@$(COMPILE) -DEXTRA_PERCENT=$* -c -o $@.o $<
	@$(LINK) -Wl,--wrap=search_simd_solver -o $@ $@.o $(filter-out $<,$^) $(LIBRARIES)

bench-compare: $(BUILD)/swbench $(BUILD)/swbench-slower-10 $(BUILD)/swbench-slower-25
	scripts/bench-compare.sh $(BUILD) $(CASES)

# The probe is the same loop in every build, so that it cannot excuse a change of flags.
$(BUILD)/harness/probes/contention.o: FILE_FLAGS := -O2 -fno-sanitize=all -fno-unroll-loops \
                                                    -falign-functions=64
