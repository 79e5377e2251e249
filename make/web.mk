# The web kit: what `swbench web` and WGSL need beside the program. It takes
# `scripts/install-packages.sh web`.

WEB_KIT := $(BUILD)/web-kit
WEB_TRANSLATOR := $(WEB_KIT)/translator/translate.mjs

.PHONY: web-kit
web-kit: $(WEB_TRANSLATOR)

# The lock file pins naga by its hash.
$(WEB_TRANSLATOR): $(wildcard web/translator/*)
	@mkdir -p $(@D)
	@cp web/translator/package*.json $(@D)
	npm ci --prefix $(@D) --ignore-scripts --no-audit --no-fund --loglevel=error
	@cp web/translator/translate.mjs $@
