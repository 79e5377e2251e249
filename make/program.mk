# The two sources that the build writes, the table of commands and the version, and the pages that
# the program writes about itself.

.PHONY: docs lint-docs

ASSETS += harness/cli/completion.bash

COMMANDS := $(sort $(basename $(notdir $(wildcard harness/commands/*.c))))

$(BUILD)/commands.c: FORCE
	@{ echo '#include "harness/cli/command.h"'; \
	   printf 'extern const struct command %s_command;\n' $(COMMANDS); \
	   echo 'const struct command *const commands[] = {$(COMMANDS:%=&%_command,) NULL};'; \
	 } | $(update)

# git writes the commit into make/archived-commit when it makes a tarball. That comes first,
# because a tarball may be unpacked inside some other repository.
COMMIT = $(shell grep -x '[0-9a-f]*' make/archived-commit || \
           { test -e .git && git describe --always --dirty --abbrev=40 --exclude='*' 2>/dev/null; })
# Quoted for C, then for the inside of the shell's single quotes.
c_string = $(if $(1),"$(subst ','\'',$(subst ",\",$(subst \,\\,$(1))))",0)

$(BUILD)/version.c: FORCE
	@printf '%s\n' '#include "support/version.h"' 'const struct version version = {' \
	    '$(call c_string,$(VERSION)),' '$(call c_string,$(COMMIT)),' \
	    '$(call c_string,$(strip $(LANGUAGE) $(CPPFLAGS) $(CFLAGS)))};' | $(update)

$(BUILD)/commands.o $(BUILD)/version.o: %.o: %.c $(BUILD)/flags
	@$(COMPILE) -MMD -MP -c -o $@ $<

$(BUILD)/libswbench.a: $(BUILD)/commands.o $(BUILD)/version.o

$(BUILD)/help.%: $(BUILD)/swbench
	$< help --format $* >$@

docs: $(BUILD)/help.markdown
	cp $< docs/commands.md

lint: lint-docs
lint-docs: $(BUILD)/help.markdown
	@diff -u docs/commands.md $< || { echo 'docs/commands.md is stale: run `make docs`' >&2; exit 1; }

TEST_TOOLS += $(BUILD)/tests/mocks/libcpu_name.so
