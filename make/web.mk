# The page of `swbench web`, and the web kit: what that command and WGSL need beside the program.
# The kit takes `scripts/install-packages.sh web`, and test-web the group `browser` too.

ASSETS += $(wildcard web/page/*.html web/page/*.css web/page/*.js)

WEB_KIT := $(BUILD)/web-kit
WEB_TRANSLATOR := $(WEB_KIT)/translator/translate.mjs

.PHONY: web-kit lint-web test-web check-web
web-kit: $(WEB_TRANSLATOR) $(WEB_KIT)/engine.base64 $(WEB_KIT)/published.json.gz

# The lock file pins naga by its hash.
$(WEB_TRANSLATOR): $(wildcard web/translator/*.*)
	@mkdir -p $(@D)
	@cp web/translator/package*.json $(@D)
	npm ci --prefix $(@D) --ignore-scripts --no-audit --no-fund --loglevel=error
	@cp web/translator/translate.mjs $@

PUBLISHED := $(wildcard results/*/*.json)
$(WEB_KIT)/published.json.gz: $(PUBLISHED) | $(BUILD)/swbench
	@mkdir -p $(@D)
	@rm -f $@
	$(BUILD)/swbench merge -o $@ $(PUBLISHED)

# The engine. It reads and writes no files, and aligns nothing.
WASM := $(BUILD)/wasm
WASM_CC ?= clang
WASI_SYSROOT ?= /usr
WASM_MEMORY_BYTES := 2147483648
UNUSED_IN_PAGE := $(wildcard workloads/clean/fits*.c) workloads/clean/products.c \
    $(addprefix workloads/smith_waterman/,alignment.c census.c hits.c karlin_altschul.c lookalikes.c \
                sequence_file.c significance.c) \
    $(addprefix workloads/md/,lammps.c system_file.c xyz.c) \
    $(addprefix workloads/bfs/,dimacs.c edge_list.c matrix_market.c metis.c number_table.c reader.c rodinia.c)
ENGINE_SOURCES := $(wildcard web/engine/*.c) backends/webgpu/browser.c \
    $(addprefix backends/gpu/,compute.c dump.c identity.c programs.c recording.c) \
    $(addprefix kernels/,settings.c solver.c dialects/shuffles.c smith_waterman/strands.c) \
    $(shell find kernels -path '*/gpu/*.c') $(wildcard kernels/*/solvers.c) \
    $(addprefix workloads/,built_in.c registry.c words.c workload.c) \
    $(filter-out $(UNUSED_IN_PAGE),$(wildcard workloads/*/*.c)) \
    $(addprefix support/,assets.c error.c lines.c memory.c message.c options.c statistics.c)
WASM_TARGET := --target=wasm32-wasi --sysroot=$(WASI_SYSROOT)
WASM_FLAGS := $(WASM_TARGET) -std=gnu11 -O1 -mbulk-memory -ftls-model=local-exec -D_GNU_SOURCE -I. \
    -Iweb/engine/include -include glibc.h -isystem $(WASM)/include \
    -DXXH_NO_INLINE_HINTS=1 -DMEMORY_BYTES=$(WASM_MEMORY_BYTES).0 $(foreach part,$(OPTIONAL),-DWITH_$(part)=0) \
    -Werror=implicit-function-declaration
$(WASM)/web/%.o: FILE_FLAGS := $(WARNINGS)

# These two libraries' headers, without the rest of the system's.
$(WASM)/include/xxhash.h:
	@mkdir -p $(@D)
	@ln -sfn $$($(PKG_CONFIG) --variable=includedir libcjson)/cjson $(@D)/cjson
	@ln -sf $$($(PKG_CONFIG) --variable=includedir libxxhash)/xxhash.h $@

$(WASM)/%.o: %.c | $(WASM)/include/xxhash.h
	@mkdir -p $(@D)
	@echo "WASM $<"
	@$(WASM_CC) $(WASM_FLAGS) $(FILE_FLAGS) -MMD -MP -c -o $@ $<

$(WASM)/assets.o: scripts/embed.sh $(wildcard workloads/*/matrices/*)
	@mkdir -p $(@D)
	@$< $(BUILD) $(sort $(filter workloads/%,$^)) | $(WASM_CC) $(WASM_FLAGS) -c -o $@ -x c -

$(WASM)/engine.wasm: $(ENGINE_SOURCES:%.c=$(WASM)/%.o) $(WASM)/assets.o
	@$(WASM_CC) $(WASM_TARGET) -mexec-model=reactor -o $@ $^ \
	    -Wl,--import-undefined,--strip-all,--stack-first,-z,stack-size=1048576,--max-memory=$(WASM_MEMORY_BYTES)
	@wasm-opt --enable-bulk-memory --asyncify --pass-arg='asyncify-imports@awaited.*' -O1 -o $@ $@

$(WEB_KIT)/engine.base64: $(WASM)/engine.wasm
	@mkdir -p $(@D)
	@base64 -w 0 $< >$@

# A Node.js that is not Debian's must be told where ESLint's modules are.
WEB_MODULES := $(WEB_KIT)/translator/node_modules
lint-web: $(WEB_TRANSLATOR) $(WASM)/include/xxhash.h
	@clang-format --dry-run --Werror $$(find web/engine -name '*.[ch]')
	@clang-tidy --quiet web/engine/*.c -- $(WASM_FLAGS) $(WARNINGS) $(ANALYZER_DEPTH) >$(WASM)/tidy.log 2>&1 || \
	    { cat $(WASM)/tidy.log; exit 1; }
	NODE_PATH=/usr/share/nodejs eslint --format unix --ext .js,.mjs web
	tsc --noEmit --allowJs --checkJs --strict --skipLibCheck --target es2020 --lib es2020,dom \
	    --moduleResolution node --baseUrl $(WEB_MODULES) --typeRoots $(WEB_MODULES)/@webgpu \
	    web/page/*.js web/*/*.d.ts web/translator/*.mjs

test-web check-web: $(BUILD)/swbench web-kit
	BUILD=$(abspath $(BUILD)) THOROUGH=$(filter check-%,$@) \
	    /usr/bin/python3 -B tests/browser/test_web.py $(CASES)
