#include "harness/devices/axes.h"

#include <stdlib.h>
#include <string.h>

enum {
    AXIS_VALUE_MAX = 1 << 20
};

// clang-format off
#define EACH_TUNABLE(ROW)                                                                          \
    ROW(TUNABLE_WORK_GROUP, "work-group", "work_group", "Invocations in a GPU's work-group")       \
    ROW(TUNABLE_LANES, "lanes", "lanes", "Invocations that share one item, such as an alignment")  \
    ROW(TUNABLE_ROWS, "rows", "rows", "Rows that a lane takes at once, as each workload means them")       \
    ROW(TUNABLE_THREADS, "threads", "threads", "CPU threads")                                      \
    ROW(TUNABLE_GROUPS, "groups", "groups", "Work-groups that share a dispatch's work")

#define AXIS(tunable, flag, preset_key, meaning)                                                   \
    {flag, .kind = OPTION_TEXT_LIST, .offset = offsetof(struct axes, words[tunable]),              \
     .value_name = "LIST", .help = meaning ".", .key = (preset_key), .lowest = 1,                  \
     .highest = AXIS_VALUE_MAX, .sets_work = true},

#define SINGLE(tunable, flag, preset_key, meaning)                                                 \
    {flag, .kind = OPTION_NUMBER, .offset = (tunable) * sizeof(long), .value_name = "N",           \
     .help = meaning " (default: the backend's choice).", .lowest = 1, .highest = AXIS_VALUE_MAX},

const struct option_spec axis_options[] = {EACH_TUNABLE(AXIS) {0}};
const struct option_spec tunable_options[] = {EACH_TUNABLE(SINGLE) {0}};
// clang-format on

static bool is_valid(const char *word)
{
    char *end;
    const long value = strtol(word, &end, 10);
    return strcasecmp(word, "auto") == 0 || strcasecmp(word, "all") == 0 ||
           (!*end && value >= 1 && value <= AXIS_VALUE_MAX);
}

bool axes_check(const struct axes *axes, struct error *error)
{
    for (int tunable = 0; tunable < TUNABLE_COUNT; tunable++)
        for (size_t i = 0; i < axes->words[tunable].count; i++)
            if (!is_valid(axes->words[tunable].values[i]))
                return fail_input(error, "--%s: '%.100s' is not auto, all or a number from 1 to %d",
                                  axis_options[tunable].name, axes->words[tunable].values[i],
                                  AXIS_VALUE_MAX);
    return true;
}

unsigned axes_given(const struct axes *axes)
{
    unsigned given = 0;
    for (int tunable = 0; tunable < TUNABLE_COUNT; tunable++)
        for (size_t i = 0; i < axes->words[tunable].count; i++)
            if (strcasecmp(axes->words[tunable].values[i], "auto") != 0)
                given |= 1U << tunable;
    return given;
}

static void add_value(struct number_list *values, long value)
{
    for (size_t i = 0; i < values->count; i++)
        if (values->values[i] == value)
            return;
    if (values->count < LIST_MAX)
        values->values[values->count++] = value;
}

void axis_values(const struct axes *axes, enum tunable tunable, const struct kernel_info *kernel,
                 struct number_list *values)
{
    const int *choices = kernel->choices[tunable];
    values->count = 0;
    for (size_t i = 0; choices[0] && i < axes->words[tunable].count; i++) {
        const char *word = axes->words[tunable].values[i];
        if (strcasecmp(word, "all") != 0)
            add_value(values, strtol(word, NULL, 10)); /* "auto" reads as 0 */
        else
            for (const int *choice = choices; *choice; choice++)
                add_value(values, *choice);
    }
    if (values->count == 0)
        add_value(values, 0);
}
