ASSETS += $(wildcard workloads/*/matrices/* workloads/presets/*.json)

TEST_TOOLS += $(BUILD)/tests/mocks/file_server
$(BUILD)/tests/mocks/file_server: %: %.o
	@$(LINK) -o $@ $<
