/* Clocks the Verilated design, and plays the bus on both of its streams. make/fpga.mk builds it
 * into the plug-in, and writes design.h. */
#include <random>

#include <Vcircuit.h>
#include <design.h>

extern "C" {
#include "backends/fpga/circuit.h"
}

namespace
{

constexpr uint64_t PATIENCE_CYCLES = 100000; /* without a beat on either stream */

/* Stalls come singly and in runs that outlast any queue, because faults hide in both. */
class staller
{
  public:
    explicit staller(unsigned seed) : random(seed)
    {
    }

    bool stalls(double share)
    {
        if (share > 0 && cycles_left-- == 0) {
            is_stalled = std::bernoulli_distribution(share)(random);
            cycles_left = random() % 256 == 0 ? random() % 1024 : 0;
        }
        return share > 0 && is_stalled;
    }

  private:
    std::minstd_rand random;
    uint64_t cycles_left = 0;
    bool is_stalled = false;
};

struct random_start : VerilatedContext {
    random_start()
    {
        randReset(2);
        randSeed(1);
    }
};

struct simulation : circuit {
    random_start context;
    Vcircuit top{&context};
    staller input{1}, output{2};
};

/* The outputs then show what the next rising edge will see. */
void settle(Vcircuit &top)
{
    top.clock = 0;
    top.eval();
}

void rise(Vcircuit &top)
{
    top.clock = 1;
    top.eval();
}

circuit *open_circuit()
{
    auto *opened = new simulation();
    opened->plugin = swbench_circuit();
    Vcircuit &top = opened->top;
    top.reset = 1;
    top.in_valid = 0;
    for (int cycle = 0; cycle < RESET_CYCLES; cycle++) {
        settle(top);
        rise(top);
    }
    top.reset = 0;
    return opened;
}

uint64_t run_job(circuit *opened, const circuit_job *job)
{
    auto &own = *static_cast<simulation *>(opened);
    Vcircuit &top = own.top;
    size_t sent = 0, received = 0;
    uint64_t cycles = 0, moved_at = 0;
    for (; sent < job->beat_count || received < job->reply_count; cycles++) {
        /* A beat that has been offered stays until it is taken. */
        if (!top.in_valid && sent < job->beat_count && !own.input.stalls(own.input_stalls)) {
            top.in_valid = 1;
            top.in_data = job->beats[sent];
            top.in_last = sent + 1 == job->beat_count;
        }
        top.out_ready = !own.output.stalls(own.output_stalls);
        settle(top);

        const bool sends = top.in_valid && top.in_ready, receives = top.out_valid && top.out_ready;
        if (sends || receives)
            moved_at = cycles;
        if (cycles - moved_at > PATIENCE_CYCLES || (receives && received++ == job->reply_count))
            return 0;
        if (receives)
            job->take_reply(job->context, top.out_data);
        rise(top);
        if (sends) {
            top.in_valid = 0;
            sent++;
        }
    }
    return cycles;
}

void close_circuit(circuit *opened)
{
    delete static_cast<simulation *>(opened);
}

} // namespace

const circuit_plugin *swbench_circuit()
{
    static const circuit_plugin plugin = {VERILATOR_PRODUCT " " VERILATOR_VERSION,
                                          DESIGN,
                                          CLOCK_MHZ,
                                          open_circuit,
                                          run_job,
                                          close_circuit};
    return &plugin;
}
