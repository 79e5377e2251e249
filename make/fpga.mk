# The systolic array: the plug-in that simulates it, and its routing. docs/fpga.md describes both.

.PHONY: fpga bench-fpga test-fpga lint-verilog

FPGA_TOP := systolic_array
VERILOG := $(sort $(wildcard kernels/smith_waterman/fpga/*.v))
ROUTED := kernels/smith_waterman/fpga/routed

# A design has a name, and a value for each of the top module's parameters.
FPGA_DESIGN ?= full
design.full        := ELEMENTS=144 SCORE_BITS=12 SLOTS=2 BUFFERS=2
design.small       := ELEMENTS=48 SCORE_BITS=12 SLOTS=2 BUFFERS=2
design.one-buffer  := ELEMENTS=48 SCORE_BITS=12 SLOTS=2 BUFFERS=1
design.one-stage   := ELEMENTS=48 SCORE_BITS=12 SLOTS=1 BUFFERS=2
design.wide-scores := ELEMENTS=48 SCORE_BITS=20 SLOTS=2 BUFFERS=2
design.least       := ELEMENTS=1 SCORE_BITS=10 SLOTS=2 BUFFERS=2
design.odd         := ELEMENTS=7 SCORE_BITS=28 SLOTS=1 BUFFERS=1
ABLATIONS := small one-buffer one-stage wide-scores
design = $(or $(design.$(1)),$(error make/fpga.mk has no design named $(1)))

# A routed clock holds only for the Verilog and the parameters that it was routed from.
design_hash = $(shell { echo $(call design,$(1)); sed 's|//.*||' $(VERILOG); } | \
                      tr -d ' \n' | sha256sum | cut -c 1-16)
routed_mhz = $(shell grep -qs $(call design_hash,$(1)) $(ROUTED)/$(1).json && \
                     sed -n 's/.*"clock_mhz": \([0-9.]*\).*/\1/p' $(ROUTED)/$(1).json || echo 0)

fpga:
	@mkdir -p $(BUILD)/fpga $(ROUTED)
	scripts/route-fpga.sh $(BUILD) $(FPGA_TOP) '$(call design,$(FPGA_DESIGN))' \
	    $(call design_hash,$(FPGA_DESIGN)) $(VERILOG) >$(BUILD)/fpga/$(FPGA_DESIGN).json
	mv $(BUILD)/fpga/$(FPGA_DESIGN).json $(ROUTED)
	@cat $(ROUTED)/$(FPGA_DESIGN).json

FPGA_PLUGIN := libswbench-fpga.so
# CFLAGS do not reach a plug-in, so builds may share these.
SIMULATORS := $(BUILD)/fpga
fpga_plugins = $(1:%=$(SIMULATORS)/%/$(FPGA_PLUGIN))
verilator = verilator --default-language 1364-2005 --top-module $(FPGA_TOP) \
            $(addprefix -G,$(call design,$(1))) $(VERILOG)

# The reset is as short as the Verilog says that it may be.
$(SIMULATORS)/%/design.h: FORCE
	@printf '#define %s\n' 'DESIGN "$(FPGA_TOP) $(call design,$*)"' \
	    'RESET_CYCLES (2 * $(patsubst ELEMENTS=%,%,$(filter ELEMENTS=%,$(call design,$*))) + 8)' \
	    'CLOCK_MHZ $(call routed_mhz,$*)' | $(update)

# Verilator's own makefiles refuse a path with a space. What runs only once is not optimized.
VERILATED = $(shell verilator --getenv VERILATOR_ROOT)/include
COMPILE_CXX = $(CXX) -fPIC -fvisibility=hidden -pthread -I. -I$(<D) \
              -isystem '$(VERILATED)' -isystem '$(VERILATED)/vltstd'
$(SIMULATORS)/%/$(FPGA_PLUGIN): $(SIMULATORS)/%/design.h $(VERILOG) backends/fpga/simulator.cpp \
                                backends/fpga/circuit.h
	@echo "VERILATOR $*"
	@rm -f $(@D)/Vcircuit*
	@$(call verilator,$*) --cc --prefix Vcircuit --Mdir $(@D) -Wno-fatal --no-MMD \
	    --inline-mult 0 --output-split 0 --output-split-cfuncs 500 >/dev/null
	@printf '#include "%s.cpp"\n' verilated verilated_threads | cat - $(@D)/Vcircuit*Slow.cpp | \
	    $(COMPILE_CXX) -c -o $(@D)/runtime.o -x c++ -
	@rm $(@D)/Vcircuit*Slow.cpp
	@cat $(@D)/Vcircuit*.cpp backends/fpga/simulator.cpp | \
	    $(COMPILE_CXX) -O1 -shared -o $@ $(@D)/runtime.o -x c++ -

$(BUILD)/$(FPGA_PLUGIN): $(call fpga_plugins,$(FPGA_DESIGN)) FORCE
	@cat $< | $(update)

LEFT_OUT += $(call if_with,VERILATOR,,tests/differential/test_fpga.c)
PLUGINS += $(call if_with,VERILATOR,$(BUILD)/$(FPGA_PLUGIN))
$(BUILD)/tests/differential/test_fpga.run: $(BUILD)/$(FPGA_PLUGIN)
$(BUILD)/tests/differential/test_fpga.run: export LD_LIBRARY_PATH := $(BUILD)

TESTED_DESIGNS := full $(ABLATIONS) least odd
test-fpga: $(TESTED_DESIGNS:%=test-fpga-%)
test-fpga-%: $(BUILD)/tests/differential/test_fpga $(call fpga_plugins,%) FORCE
	LD_LIBRARY_PATH=$(SIMULATORS)/$* $< all

bench-fpga: $(BUILD)/swbench $(call fpga_plugins,full $(ABLATIONS))
	@scripts/bench-fpga.sh $< $(SIMULATORS) $(ROUTED)

lint: $(call if_with,VERILATOR,lint-verilog)
lint-verilog: $(call fpga_plugins,$(FPGA_DESIGN))
	@$(COMPILE_CXX) -Wall -Wextra -Werror -fsyntax-only backends/fpga/simulator.cpp
	@$(foreach name,$(TESTED_DESIGNS),$(call verilator,$(name)) --lint-only -Wall &&) true
