# The gnuplot scripts, and the style sheets and scripts of the HTML report.
ASSETS += $(wildcard plots/*.gp harness/present/*.css harness/present/report/*.css harness/present/report/*.js)

.PHONY: study figures test-browser test-latex lint-scripts

# The Python on the PATH may lack Debian's packages.
test-browser: $(BUILD)/swbench
	BUILD=$(abspath $(BUILD)) /usr/bin/python3 -B tests/browser/test_page.py $(CASES)

test-latex: $(BUILD)/swbench
	BUILD=$(abspath $(BUILD)) bats --print-output-on-failure tests/latex

# A Node.js that is not Debian's must be told where ESLint's modules are.
lint: lint-scripts
lint-scripts:
	NODE_PATH=/usr/share/nodejs eslint --format unix $$(find harness -name '*.js')
	flake8 --max-line-length=105 $$(find tests -name '*.py')

# For example: make study RESULTS=results/nvidia-h100 RUN='--device gpu'
RESULTS ?= swbench-results/study
study: $(BUILD)/swbench
	scripts/study.sh $< $(RESULTS) $(RUN)

# Redraws the figures that the manual shows from the published results.
figures: $(BUILD)/swbench
	$< plot -o plots/study --figure best,query-length,kernels results/*/paper.json
	$< plot -o plots/study --figure work-group results/nvidia-h100/work-groups.json
	$< plot -o plots/cpu --figure query-length results/*/proteins.json
	$< plot -o plots/cpu --figure threads results/*/threads.json
	$< plot -o plots/cpu --figure work-group --workload 1 results/amd-epyc/quick.json
