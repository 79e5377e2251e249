/* What the fpga backend opens: a circuit with a valid/ready stream in and another out, simulated to
 * the cycle. What their beats mean is the solver's business. simulator.cpp implements this, as a
 * plug-in that Verilator builds round one design. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct circuit;

/* Beats to send, the final one marked last, and the number that they bring back. */
struct circuit_job {
    const uint64_t *beats;
    size_t beat_count, reply_count;
    /* Gets each reply in turn. It may change beats that have been sent. */
    void (*take_reply)(void *context, uint64_t reply);
    void *context;
};

struct circuit_plugin {
    const char *simulator; /* with its version */
    const char *design;    /* the top module and its parameters: "adder BITS=8 STAGES=2" */
    double clock_mhz;      /* that this very design reached when routed; 0 if it has not been */

    /* A circuit that started from random bits, and has been reset. */
    struct circuit *(*open)(void);
    /* Gives the cycles that the job took, or 0 if the circuit hung or broke the streams' rules. */
    uint64_t (*run)(struct circuit *circuit, const struct circuit_job *job);
    void (*close)(struct circuit *circuit);
};

struct circuit {
    const struct circuit_plugin *plugin;
    /* For tests: about the share of cycles in which the bus offers no beat, and takes none. */
    double input_stalls, output_stalls;
};

/* All that the plug-in exports. */
__attribute__((visibility("default"))) const struct circuit_plugin *swbench_circuit(void);
