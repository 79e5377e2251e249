# The mocks that the tests of counters and sensors need.

LEFT_OUT += $(call if_with,PAPI,,tests/unit/test_counting.c tests/mocks/cpu.c)

# Linking with PAPI exports the functions that these tests define in its place.
$(BUILD)/tests/unit/test_counting: $(BUILD)/tests/mocks/cpu.o
$(BUILD)/tests/unit/test_counting $(BUILD)/tests/unit/test_components: \
    LIBRARIES += -Wl,--no-as-needed $(call if_with,PAPI,$(shell $(PKG_CONFIG) --libs papi))

$(BUILD)/tests/mocks/libnvidia-ml.so.1: tests/mocks/nvml.c tests/mocks/nvml.h $(BUILD)/flags
	@mkdir -p $(@D)
	@$(COMPILE) -shared -fPIC -Wl,-soname,$(@F) -o $@ $< support/clock.c

$(BUILD)/tests/unit/test_nvml.run: $(BUILD)/tests/mocks/libnvidia-ml.so.1

# libsde comes with PAPI 7 and later.
HAS_SDE := $(call if_with,PAPI,$(wildcard $(shell $(CC) -print-file-name=libsde.so)))
LEFT_OUT += $(if $(HAS_SDE),,tests/unit/test_components.c)
$(BUILD)/tests/unit/test_components: LIBRARIES += -lsde
