#include "harness/present/text/circumstances.h"

#include <math.h>
#include <string.h>

#include "support/json.h"
#include "support/terminal.h"

enum {
    LEAP_FACTOR = 5
};

static void note_if_different(FILE *out, const char *what, const char *base, const char *new)
{
    if (base && new &&strcmp(base, new) != 0)
        print_line(out, "note: the %s differs: \"%s\" in BASE, \"%s\" in NEW", what, base, new);
}

static void note_environment(FILE *out, const cJSON *base, const cJSON *new)
{
    const cJSON *variable;
    cJSON_ArrayForEach (variable, base) {
        const char *before = or_empty(cJSON_GetStringValue(variable));
        const char *after = json_text(new, variable->string);
        if (!after)
            print_line(out, "note: only BASE has %s=%s", variable->string, before);
        else if (strcmp(before, after) != 0)
            print_line(out, "note: %s differs: \"%s\" in BASE, \"%s\" in NEW", variable->string,
                       before, after);
    }
    cJSON_ArrayForEach (variable, new)
        if (!json_member(base, variable->string))
            print_line(out, "note: only NEW has %s=%s", variable->string,
                       or_empty(cJSON_GetStringValue(variable)));
}

static void note_leaps(FILE *out, const struct comparison *comparison, enum metric metric)
{
    const struct cost *cost = metric_cost(metric);
    double largest = 0;
    for (size_t i = 0; i < comparison->count; i++) {
        const struct difference *difference = &comparison->differences[i];
        if (!has_change(difference->verdict))
            continue;
        const double before = metric_value(metric, difference->base->records[0]);
        if (before >= 0)
            largest = fmax(largest, metric_value(metric, difference->new->records[0]) /
                                        fmax(before, cost->floor));
    }
    if (largest > LEAP_FACTOR)
        print_line(out, "note: %s is up to %.0f times as large in NEW; --metric %s judges it",
                   cost->title, largest, metric_names[metric]);
}

void circumstances_print(FILE *out, const struct comparison *comparison, const struct run *base,
                         const struct run *new)
{
    static const struct {
        const char *what, *key;
        bool is_of_host;
    } facts[] = {
        {"CPU", "cpu", true},
        {"CPU's design", "cpu_design", true},
        {"CPU's instruction set", "isa", true},
        {"governor", "governor", true},
        {"compiler", "compiler", false},
        {"set of compiler flags", "flags", false},
    };
    note_if_different(out, "revision", base->revision, new->revision);
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        note_if_different(out, facts[i].what,
                          json_text(facts[i].is_of_host ? base->host : base->build, facts[i].key),
                          json_text(facts[i].is_of_host ? new->host : new->build, facts[i].key));
    if (base->environment && new->environment)
        note_environment(out, base->environment, new->environment);
    for (enum metric metric = 0; metric < METRIC_COUNT; metric++)
        if (metric_cost(metric) && !comparison->rules.follows[metric])
            note_leaps(out, comparison, metric);
}
