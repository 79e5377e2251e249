#include "library/swbench.h"

#include <stdlib.h>
#include <string.h>

#include "kernels/threads.h"
#include "library/aligning.h"
#include "library/local_team.h"
#include "support/memory.h"
#include "workloads/smith_waterman/hits.h"
#include "workloads/smith_waterman/workload.h"

enum {
    CHECKED_CELLS_MAX = 20000000 /* of the first search on any devices */
};

struct swbench_database {
    struct input *input; /* its one task is the query in hand */
    struct search *search;
    struct local_team *team; /* NULL until it is needed */
    bool is_checked;
};

static bool tell(const struct error *cause, struct swbench_error *error)
{
    if (error)
        SET_TEXT(error->message, "%s", cause->message);
    return false;
}

static struct search *new_search(const struct swbench_scoring *scoring, struct error *error)
{
    const struct swbench_scoring usual = {"BLOSUM62", .gap_open = (int)search_defaults.gap_open,
                                          .gap_extend = (int)search_defaults.gap_extend};
    scoring = scoring ? scoring : &usual;
    const struct search_spec spec = {.matrix = scoring->matrix,
                                     .match = scoring->match,
                                     .mismatch = scoring->mismatch,
                                     .gap_open = scoring->gap_open,
                                     .gap_extend = scoring->gap_extend,
                                     .both_strands = scoring->both_strands};
    struct search *search = allocate(1, sizeof *search, error);
    if (search && search_build_scoring(&search->scoring, &spec, error)) {
        search->both_strands = spec.both_strands;
        return search;
    }
    free(search);
    return NULL;
}

/* Takes the search over, whether or not it has been read. */
static struct swbench_database *open_search(struct search *search, bool is_read,
                                            struct error *cause, struct swbench_error *error)
{
    struct swbench_database *database = is_read ? allocate(1, sizeof *database, cause) : NULL;
    if (!database && search) {
        search_free(search);
        free(search);
    }
    if (database && search_add_input(&database->input, search, 1, cause)) {
        database->search = search;
        return database;
    }
    swbench_close(database);
    tell(cause, error);
    return NULL;
}

struct swbench_database *swbench_open_file(const char *path, const struct swbench_scoring *scoring,
                                           struct swbench_error *error)
{
    struct error cause;
    struct search *search = new_search(scoring, &cause);
    const bool is_read = search && sequence_file_read(&search->database, path, &search->scoring,
                                                      (struct reading){0}, &cause);
    return open_search(search, is_read, &cause, error);
}

struct swbench_database *swbench_open_memory(const char *const *sequences, const char *const *names,
                                             size_t count, const struct swbench_scoring *scoring,
                                             struct swbench_error *error)
{
    struct error cause;
    struct search *search = new_search(scoring, &cause);
    bool is_read = search && (count > 0 || fail_input(&cause, "there are no sequences"));
    for (size_t i = 0; is_read && i < count; i++) {
        is_read = sequence_text_read(&search->database, names ? names[i] : "", sequences[i],
                                     &search->scoring, &cause);
        if (!is_read)
            error_prefix(&cause, "sequence %zu", i);
    }
    return open_search(search, is_read, &cause, error);
}

static void close_team(struct swbench_database *database)
{
    local_team_close(database->team);
    database->team = NULL;
    database->is_checked = false;
}

void swbench_close(struct swbench_database *database)
{
    if (!database)
        return;
    close_team(database);
    inputs_free(database->input);
    free(database);
}

size_t swbench_count(const struct swbench_database *database)
{
    return database->search->database.count;
}

const char *swbench_name(const struct swbench_database *database, size_t subject)
{
    return subject < swbench_count(database) ? sequence_name(&database->search->database, subject)
                                             : NULL;
}

bool swbench_use_devices(struct swbench_database *database, const char *devices, int threads,
                         struct swbench_error *error)
{
    struct error cause;
    close_team(database);
    if (threads < 0 || threads > THREADS_MAX)
        error_set(&cause, ERROR_INPUT, "threads must be from 0 to %d, not %d", THREADS_MAX,
                  threads);
    else
        database->team = local_team_open(database->input, devices, threads, &cause);
    return database->team || tell(&cause, error);
}

static bool take_query(struct swbench_database *database, const char *query, struct error *error)
{
    struct search *search = database->search;
    sequence_set_free(&search->queries);
    if (!sequence_text_read(&search->queries, "query", query, &search->scoring, error) ||
        !search_accept_queries(search, error)) {
        error_prefix(error, "the query");
        return false;
    }
    search_fill_task(database->input->tasks, search, 0);
    return true;
}

static bool check_scores(struct swbench_database *database, const int32_t *scores,
                         struct error *error)
{
    struct audit audit = {database->input->tasks, scores, .work_max = CHECKED_CELLS_MAX};
    database->is_checked = true;
    return search_verify(&audit, error) &&
           (!audit.fault[0] || fail(error, "wrong scores: %s", audit.fault));
}

static const int32_t *find_scores(struct swbench_database *database, struct error *error)
{
    if (!database->team && !(database->team = local_team_open(database->input, "simd", 0, error)))
        return NULL;
    const int32_t *scores = local_team_solve(database->team, database->input->tasks, error);
    if (scores && (database->is_checked || check_scores(database, scores, error)))
        return scores;
    close_team(database);
    return NULL;
}

static bool find_hits(struct swbench_database *database, const char *query,
                      struct swbench_hit *hits, size_t count, struct error *error)
{
    if (count > swbench_count(database))
        return fail_input(error, "%zu hits are asked of %zu subjects", count,
                          swbench_count(database));
    if (count == 0)
        return true;
    const int32_t *scores =
        take_query(database, query, error) ? find_scores(database, error) : NULL;
    struct hit *best = scores ? best_hits(scores, swbench_count(database), count, error) : NULL;
    if (!best)
        return false;
    for (size_t i = 0; i < count; i++)
        hits[i] = (struct swbench_hit){best[i].subject, best[i].score};
    free(best);
    return true;
}

bool swbench_search(struct swbench_database *database, const char *query, struct swbench_hit *hits,
                    size_t count, struct swbench_error *error)
{
    struct error cause;
    return find_hits(database, query, hits, count, &cause) || tell(&cause, error);
}

static struct swbench_alignment *publish(const struct alignment *alignment, bool is_reverse,
                                         struct error *error)
{
    const size_t run_size = sizeof "4294967295M";
    struct swbench_alignment *published =
        allocate(1, sizeof *published + alignment->run_count * run_size + 1, error);
    if (!published)
        return NULL;
    char *cigar = (char *)(published + 1);
    *published = (struct swbench_alignment){alignment->score,
                                            is_reverse,
                                            alignment->query_start,
                                            alignment->query_end,
                                            alignment->subject_start,
                                            alignment->subject_end,
                                            cigar};
    for (size_t i = 0; i < alignment->run_count; i++)
        cigar += snprintf(cigar, run_size, "%u%c", alignment->runs[i].length,
                          alignment->runs[i].operation);
    return published;
}

static struct swbench_alignment *find_alignment(struct swbench_database *database,
                                                const char *query, size_t subject,
                                                enum swbench_mode mode, struct error *error)
{
    static const enum alignment_mode modes[] = {[SWBENCH_LOCAL] = ALIGNMENT_LOCAL,
                                                [SWBENCH_GLOBAL] = ALIGNMENT_GLOBAL,
                                                [SWBENCH_SEMI_GLOBAL] = ALIGNMENT_SEMI_GLOBAL};
    if (subject >= swbench_count(database) || (size_t)mode >= COUNT_OF(modes)) {
        error_set(error, ERROR_INPUT, "there is no subject %zu, or no mode %d", subject, (int)mode);
        return NULL;
    }
    if (!take_query(database, query, error))
        return NULL;
    const struct aligning aligning = {database->search, modes[mode], .threads = 1};
    struct finding finding = {.subject = subject};
    struct swbench_alignment *published =
        align_findings(&aligning, &finding, 1, error)
            ? publish(&finding.alignment, finding.is_reverse, error)
            : NULL;
    alignment_free(&finding.alignment);
    return published;
}

struct swbench_alignment *swbench_align(struct swbench_database *database, const char *query,
                                        size_t subject, enum swbench_mode mode,
                                        struct swbench_error *error)
{
    struct error cause;
    struct swbench_alignment *alignment = find_alignment(database, query, subject, mode, &cause);
    if (!alignment)
        tell(&cause, error);
    return alignment;
}

void swbench_free_alignment(struct swbench_alignment *alignment)
{
    free(alignment);
}
