/* Times a task as harness/worker/serve.c does, and checks the answer of every run. */
#include <math.h>
#include <string.h>

#include "support/statistics.h"
#include "web/engine/engine.h"

enum {
    SAMPLES_MAX = 50,
    SAMPLE_TICKS = 50, /* a browser's clock is coarse, so a sample is the mean of runs this long */
};

static const double WARM_UP_S = 0.1;
static const double USUAL_S = 0.5; /* of sampling, once there are enough for an interval */
static const double LONGEST_S = 2; /* and in any case */
static const double PRECISION = 0.02;

struct timing {
    const struct loaded *loaded;
    const struct task *task;
    const char *checksum; /* of the right answer, or empty */
    struct run_report report;
    char hash[HASH_TEXT_SIZE]; /* of the last answer that passed */
    struct audit audit;
    double samples[SAMPLES_MAX];
    size_t count;
};

static bool check_answer(struct timing *timing, struct error *error)
{
    const struct workload *workload = timing->task->input->workload;
    struct audit *audit = &timing->audit;
    char hash[HASH_TEXT_SIZE];
    answer_hash(timing->task->input, timing->loaded->answer, hash);
    if (strcmp(hash, timing->hash) == 0)
        return true;
    *audit = (struct audit){timing->task, timing->loaded->answer, .work_max = INFINITY};
    if (!workload->verify(audit, error))
        return false;
    if (!audit->fault[0] && timing->checksum[0] && strcmp(hash, timing->checksum) != 0)
        SET_TEXT(audit->fault, "the checksum is %s, and should be %s", hash, timing->checksum);
    memcpy(timing->hash, hash, sizeof hash);
    return !audit->fault[0];
}

/* False also for a wrong answer, which the audit then describes. */
static bool run_once(struct timing *timing, double *total_s, struct error *error)
{
    const struct loaded *loaded = timing->loaded;
    memset(loaded->answer, 0xff, timing->task->input->answer_words * sizeof(uint32_t));
    timing->report = (struct run_report){.kernel_s = NAN, .transfer_s = NAN};
    if (loaded->solver->reset && !loaded->solver->reset(loaded->state, error))
        return false;
    browser_finish(loaded->compute);

    const double start_s = now_s();
    if (!loaded->solver->run(loaded->state, timing->task, loaded->answer, &timing->report, error))
        return false;
    browser_finish(loaded->compute);
    *total_s += now_s() - start_s;
    return check_answer(timing, error);
}

static bool run_for(struct timing *timing, double least_s, double *mean_s, struct error *error)
{
    double total_s = 0;
    int runs = 0;
    for (; total_s < least_s; runs++)
        if (!run_once(timing, &total_s, error))
            return false;
    *mean_s = total_s / runs;
    return true;
}

static bool take_samples(struct timing *timing, struct error *error)
{
    double wall_s;
    note_stage(timing->task->id, "warming up and checking");
    if (!run_for(timing, WARM_UP_S, &wall_s, error))
        return false;
    note_stage(timing->task->id, "measuring");
    const double start_s = now_s();
    do {
        if (!run_for(timing, SAMPLE_TICKS * timing->loaded->tick_s, &wall_s, error))
            return false;
        timing->samples[timing->count++] = wall_s;
    } while (timing->count < SAMPLES_MAX &&
             now_s() - start_s < (timing->count < CONFIDENT_SAMPLES_MIN ? LONGEST_S : USUAL_S));
    return true;
}

static void note_measurement(struct timing *timing)
{
    static const char *const tallies[TALLIES_MAX] = {"tally_0", "tally_1", "tally_2", "tally_3"};
    const struct task *task = timing->task;
    for (size_t i = 0; i < timing->count; i++)
        note_sample(timing->samples[i]);
    const double work = (double)(task->work - timing->report.work_left);
    const struct interval wall_s = median_interval(timing->samples, timing->count);
    const struct interval rate = rate_interval(wall_s, work / task->input->workload->unit_work);
    note_number("work", work);
    note_number("median", rate.median);
    note_number("low", rate.low);
    note_number("high", rate.high);
    note_number("settled", timing->count >= CONFIDENT_SAMPLES_MIN &&
                               wall_s.low >= wall_s.median * (1 - PRECISION) &&
                               wall_s.high <= wall_s.median * (1 + PRECISION));
    note_number("load_s", timing->loaded->load_s);
    for (size_t i = 0; i < TALLIES_MAX; i++)
        note_number(tallies[i], timing->report.tallies[i]);
}

bool time_task(const struct loaded *loaded, const struct task *task, const char *checksum,
               struct error *error)
{
    struct timing timing = {loaded, task, .checksum = checksum};
    struct settings settings = {.kernel = "portable"};
    note_stage(task->id, "compiling");
    const double start_s = now_s();
    if (!loaded->solver->configure(loaded->state, task, &settings, error))
        return false;
    browser_finish(loaded->compute);
    note_number("compile_s", now_s() - start_s);
    note_text("kernel", settings.kernel);
    note_text("exchange", settings.exchange);
    for (int tunable = 0; tunable < TUNABLE_COUNT; tunable++)
        if (settings.tunables[tunable])
            note_number(tunable_infos[tunable].key, settings.tunables[tunable]);

    const bool is_right = take_samples(&timing, error);
    if (!is_right && !timing.audit.fault[0])
        return false;
    if (task->input->workload->is_exact)
        note_text("score_checksum", timing.hash);
    if (is_right)
        note_measurement(&timing);
    finish_task(task->id, is_right ? "ok" : "wrong", timing.audit.fault);
    return true;
}
