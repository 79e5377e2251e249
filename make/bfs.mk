# Breadth-first search.

TEST_TOOLS += $(BUILD)/tests/differential/test_bfs
