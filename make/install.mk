# Running, installing and packing the program, and the checks that need more than a build.

.PHONY: bench install uninstall dist test-install test-slurm

PRESET ?= quick
bench: $(BUILD)/swbench
	@scripts/bench.sh $< --preset $(PRESET)

PREFIX ?= /usr/local
# sh, unlike bash, leaves the tilde of PREFIX=~/.local alone.
override PREFIX := $(PREFIX:~/%=$(HOME)/%)
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share
INSTALLED_PROGRAM = "$(DESTDIR)$(BINDIR)/swbench"
INSTALLED_LIBRARY = "$(DESTDIR)$(LIBDIR)/$(SONAME)"
INSTALLED_LINK = "$(DESTDIR)$(LIBDIR)/libswbench.so"
INSTALLED_HEADER = "$(DESTDIR)$(INCLUDEDIR)/swbench.h"
INSTALLED_PKG_CONFIG = "$(DESTDIR)$(LIBDIR)/pkgconfig/swbench.pc"
INSTALLED_PLUGINS = "$(DESTDIR)$(BINDIR)/../lib/swbench"
INSTALLED_MAN_PAGE = "$(DESTDIR)$(DATADIR)/man/man1/swbench.1"
INSTALLED_COMPLETION = "$(DESTDIR)$(DATADIR)/bash-completion/completions/swbench"
INSTALLED_DATA = "$(DESTDIR)$(DATADIR)/swbench"
INSTALLED_DOCS = "$(DESTDIR)$(DATADIR)/doc/swbench"

BUILT_PLUGINS = $(PLUGINS) $(wildcard $(SYCL_PLUGIN))
install: $(BUILD)/swbench library $(BUILD)/help.man $(BUILD)/help.bash
	install -D $(BUILD)/swbench $(INSTALLED_PROGRAM)
	install -D -m 644 $(BUILD)/lib/$(SONAME) $(INSTALLED_LIBRARY)
	ln -sf $(SONAME) $(INSTALLED_LINK)
	install -D -m 644 library/swbench.h $(INSTALLED_HEADER)
	printf '%s\n' 'Name: swbench' 'Description: Exact Smith-Waterman search and alignment' \
	    'Version: $(VERSION)' 'Cflags: -I"$(INCLUDEDIR)"' 'Libs: -L"$(LIBDIR)" -lswbench' | \
	    install -D -m 644 /dev/stdin $(INSTALLED_PKG_CONFIG)
	$(if $(strip $(BUILT_PLUGINS)),install -D -m 644 -t $(INSTALLED_PLUGINS) $(BUILT_PLUGINS))
	install -D -m 644 $(BUILD)/help.man $(INSTALLED_MAN_PAGE)
	install -D -m 644 $(BUILD)/help.bash $(INSTALLED_COMPLETION)
	install -D -m 644 -t $(INSTALLED_DATA) results/schema.json
	install -D -t $(INSTALLED_DATA) scripts/fetch-swissprot.sh
	install -D -t $(INSTALLED_DATA)/slurm scripts/slurm/*.sh
	test ! -d $(WEB_KIT) || cp -R $(WEB_KIT) $(INSTALLED_DATA)
	scripts/install-manual.sh $(INSTALLED_DOCS)

uninstall:
	rm -f $(INSTALLED_PROGRAM) $(INSTALLED_MAN_PAGE) $(INSTALLED_COMPLETION)
	rm -f $(INSTALLED_LIBRARY) $(INSTALLED_LINK) $(INSTALLED_HEADER) $(INSTALLED_PKG_CONFIG)
	rm -rf $(INSTALLED_PLUGINS) $(INSTALLED_DATA) $(INSTALLED_DOCS)

dist:
	@test -e .git || { echo 'make dist packs the last commit, so it needs a git clone' >&2; exit 1; }
	@git diff --quiet HEAD || echo 'warning: changes that are not committed are left out' >&2
	@mkdir -p $(BUILD)
	git archive --prefix=swbench-$(VERSION)/ --output=$(BUILD)/swbench-$(VERSION).tar.gz HEAD

test-install:
	bats --print-output-on-failure tests/install

test-slurm: $(BUILD)/swbench
	tests/slurm/with-cluster.sh env BUILD=$(abspath $(BUILD)) bats --print-output-on-failure tests/slurm
