#include "harness/present/report/phrases.h"

#include <limits.h>
#include <string.h>

#include "harness/analysis/study/contrast.h"
#include "support/basics.h"
#include "support/message.h"

/* Values whose intervals overlap the winner's tie. */
static void name_winner(struct phrase *phrase, const struct choice_set *set)
{
    const struct totalled_choice *best = &set->items[0];
    for (size_t i = 1; i < set->count; i++)
        if (set->items[i].total.median_time < best->total.median_time)
            best = &set->items[i];

    char ties[256] = "";
    for (size_t i = 0; i < set->count; i++) {
        const struct totalled_choice *other = &set->items[i];
        if (other != best && other->total.shortest_time <= best->total.longest_time)
            message_append(ties, sizeof ties, ", ", "%d", other->choice.value);
    }
    SET_TEXT(phrase->text, "%d", best->choice.value);
    if (*ties)
        message_append(phrase->text, sizeof phrase->text, " ", "(ties with %s)", ties);
}

static void name_unswept(struct phrase *phrase, const struct choice *choice, enum tunable tunable,
                         const struct dataset *dataset)
{
    int least = INT_MAX, most = 0;
    for (size_t task = 0; task < dataset->task_count; task++) {
        const struct record *best = choice_best(choice, task);
        if (best && best->tunables[tunable] > 0) {
            least = MIN(least, best->tunables[tunable]);
            most = MAX(most, best->tunables[tunable]);
        }
    }
    if (least < most)
        SET_TEXT(phrase->text, "%d to %d (not swept)", least, most);
    else if (most > 0)
        SET_TEXT(phrase->text, "%d (not swept)", most);
}

bool find_best_value(struct phrase *phrase, const struct series *series, enum tunable tunable,
                     const struct platform *platform, const struct dataset *dataset,
                     struct error *error)
{
    const struct choice any = {.series = series};
    *phrase->text = '\0';
    if (!choice_is_swept(&any, tunable, dataset)) {
        name_unswept(phrase, &any, tunable, dataset);
        return true;
    }
    struct choice_set set;
    if (!choice_set_open(&set, platform, error))
        return false;
    choice_set_add_values(&set, any, tunable);
    choice_set_total(&set, dataset);
    if (set.count > 0)
        name_winner(phrase, &set);
    choice_set_close(&set);
    return true;
}

struct phrase list_kernels(const struct choice *choice, const struct dataset *dataset)
{
    struct phrase kernels = {""};
    const char *listed[8];
    size_t count = 0;
    for (size_t task = 0; task < dataset->task_count && count < COUNT_OF(listed); task++) {
        const struct record *best = choice_best(choice, task);
        bool is_new = best && best->kernel;
        for (size_t i = 0; i < count && is_new; i++)
            is_new = strcmp(listed[i], best->kernel) != 0;
        if (is_new) {
            listed[count++] = best->kernel;
            message_append(kernels.text, sizeof kernels.text, ", ", "%s", best->kernel);
        }
    }
    return kernels;
}

struct phrase list_doubts(const struct series *series, const struct dataset *dataset)
{
    size_t measured = 0, underfilled = 0, throttled = 0;
    for (size_t task = 0; task < dataset->task_count; task++) {
        const struct record *best = choice_best(&(struct choice){.series = series}, task);
        measured += best != NULL;
        underfilled += best && best->underfilled;
        throttled += best && cJSON_GetArraySize(best->throttled) > 0;
    }
    struct phrase doubts = {""};
    if (measured > 0 && measured < dataset->task_count)
        message_append(doubts.text, sizeof doubts.text, "; ", "%s",
                       dataset_share(dataset, measured).text);
    if (underfilled > 0)
        message_append(doubts.text, sizeof doubts.text, "; ", "too little work to fill the device");
    if (throttled > 0)
        message_append(doubts.text, sizeof doubts.text, "; ", "throttled");
    return doubts;
}

static bool is_hint(const char *open, size_t length)
{
    return memmem(open, length, "(--", 3) || memmem(open, length, " --", 3) ||
           memmem(open, length, "swbench ", 8);
}

static void drop_hints(char *text)
{
    for (char *open = text, *close; (open = strstr(open, " (")) && (close = strchr(open, ')'));) {
        if (is_hint(open, (size_t)(close - open)))
            memmove(open, close + 1, strlen(close + 1) + 1);
        else
            open++;
    }
}

/* Earlier releases rounded the time needed and the time left until they read the same. */
static void mend_equal_times(struct message *message)
{
    char needed[32], left[32], rest[256];
    if (sscanf(message->text, "it would take about %31[^,], and the device has %31[^l]%255[^\n]",
               needed, left, rest) == 3 &&
        strlen(left) == strlen(needed) + 1 && strncmp(left, needed, strlen(needed)) == 0)
        SET_TEXT(message->text, "it would take a little over the %sthat the device has %s", left,
                 rest);
}

struct message reword_message(const char *message)
{
    struct message reworded;
    SET_TEXT(reworded.text, "%s", or_empty(message));
    drop_hints(reworded.text);
    mend_equal_times(&reworded);
    return reworded;
}
