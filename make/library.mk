# Several devices on one search, and libswbench.

.PHONY: library bench-together bench-search bench-reads

# It goes up only if a program that was linked against an earlier release would break.
SONAME := libswbench.so.0
library: $(BUILD)/lib/$(SONAME)
TEST_TOOLS += $(BUILD)/lib/$(SONAME)

# Drivers keep threads and callbacks, so the library is never unloaded.
$(BUILD)/lib/$(SONAME): $(BUILD)/library/swbench.o $(BUILD)/libswbench.a library/exports.map
	@mkdir -p $(@D)
	$(LINK) -shared -Wl,-soname,$(SONAME),--version-script,library/exports.map,-z,nodelete \
	    -o $@ $(filter %.o %.a,$^) $(LIBRARIES)
	@ln -sf $(SONAME) $(@D)/libswbench.so

$(BUILD)/tests/differential/test_library: private LIBRARIES += -Wl,--wrap=setenv,--wrap=posix_spawnp
$(BUILD)/tests/differential/test_library.run: $(PLUGINS)
$(BUILD)/tests/differential/test_library.run: export LD_LIBRARY_PATH := $(BUILD)

$(BUILD)/swbench-cores: $(BUILD)/harness/main.o $(BUILD)/tests/bench/cores.o $(BUILD)/libswbench.a
	@$(LINK) -o $@ $^ $(LIBRARIES)

bench-together: $(BUILD)/swbench-cores
	@scripts/bench-together.sh $< 0,1 --threads 1 --db-size 100000 --query-length 567

bench-search: $(BUILD)/swbench
	@scripts/bench-search.sh $<

# It needs Debian's package parasail.
bench-reads: $(BUILD)/swbench
	@scripts/bench-reads.sh $<
