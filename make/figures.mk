# The gnuplot scripts, and the style sheet and script of the HTML report.
ASSETS += $(wildcard plots/*.gp harness/present/report/*.css harness/present/report/*.js)

.PHONY: figures

# Redraws the figures that the manual shows from the published results.
figures: $(BUILD)/swbench
	$< plot -o plots/study --figure best,query-length,kernels results/*/paper.json
	$< plot -o plots/study --figure work-group results/nvidia-h100/work-groups.json
	$< plot -o plots/cpu --figure query-length results/*/proteins.json
	$< plot -o plots/cpu --figure threads results/*/threads.json
	$< plot -o plots/cpu --figure work-group --workload 1 results/amd-epyc/quick.json
