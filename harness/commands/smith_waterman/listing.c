#include "harness/commands/smith_waterman/listing.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "library/aligning.h"
#include "support/memory.h"
#include "support/save.h"
#include "support/terminal.h"
#include "workloads/smith_waterman/significance.h"

/* Findings wait until there are enough to keep the threads busy, but not for long. */
enum {
    BATCH_SIZE = 4096
};
static const double PATIENCE_S = 1;

static const struct format *const formats[] = {&scores_format, &blast6_format, &sam_format,
                                               &pairwise_format};

static const char *format_name_at(size_t position)
{
    return position < COUNT_OF(formats) ? formats[position]->name : NULL;
}

#define FIELD(name) .offset = offsetof(struct listing_options, name)

const struct option_spec listing_options[] = {
    {"format", .kind = OPTION_TEXT, FIELD(format), .value_name = "FORMAT",
     .choice_at = format_name_at,
     .help = "Scores alone, BLAST's twelve columns, SAM, or alignments to read (default: scores "
             "for search, pairwise for align, and sam for a .sam file)."},
    {"evalue", .kind = OPTION_REAL, FIELD(evalue_max), .value_name = "E", .highest = 1e100,
     .help = "Leave out hits with a higher E-value."},
    {"min-score", .kind = OPTION_NUMBER, FIELD(score_min), .value_name = "N", .lowest = -SCORE_MAX,
     .highest = SCORE_MAX, .help = "Leave out hits with a lower score."},
    {"output", 'o', OPTION_PATH, FIELD(path), .value_name = "FILE",
     .help = "Write to this file, with gzip if it ends in .gz (default: -, standard output)."},
    {"force", .kind = OPTION_FLAG, FIELD(force), .help = "Replace that file if it exists."},
    {0},
};

struct listing {
    const struct invocation *invocation;
    const struct listing_request *request;
    struct agenda agenda;
    const struct search *search;
    const struct format *format;
    const char *path;
    FILE *out;

    bool filters_evalues, has_significance;
    long score_min;
    struct significance significance;

    bool has_header;
    size_t query, first_waiting_query;
    struct finding *waiting;
    size_t waiting_count, waiting_capacity;
    double written_s;
};

/* Gives the finding its E-value, and says whether it passes the filters. */
static bool judge(const struct listing *listing, struct finding *finding)
{
    const struct search *search = listing->search;
    if (finding->score < listing->score_min)
        return false;
    if (!listing->has_significance)
        return true;
    const struct search_space space = {sequence_at(&search->queries, finding->query).length,
                                       sequence_at(&search->database, finding->subject).length,
                                       search->database.residue_count, search->database.count};
    finding->evalue = significance_evalue(&listing->significance, finding->score, space);
    finding->bits = significance_bits(&listing->significance, finding->score);
    return !listing->filters_evalues || finding->evalue <= listing->request->options->evalue_max;
}

static bool can_be_shown(const struct listing *listing, const struct alignment *alignment)
{
    return !listing->format->shows_alignments ||
           (alignment->query_end > alignment->query_start &&
            alignment->subject_end > alignment->subject_start);
}

static bool aligns(const struct listing *listing)
{
    return listing->format->shows_alignments || !listing->request->has_scores;
}

static bool align_waiting(struct listing *listing, struct error *error)
{
    const struct listing_request *request = listing->request;
    const struct aligning aligning = {listing->search, request->mode, request->threads,
                                      request->has_scores};
    if (!align_findings(&aligning, listing->waiting, listing->waiting_count, error))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < listing->waiting_count; i++) {
        struct finding *finding = &listing->waiting[i];
        if (can_be_shown(listing, &finding->alignment) && judge(listing, finding))
            listing->waiting[kept++] = *finding;
        else
            alignment_free(&finding->alignment);
    }
    listing->waiting_count = kept;
    return true;
}

static void drop_waiting(struct listing *listing)
{
    for (size_t i = 0; i < listing->waiting_count; i++)
        alignment_free(&listing->waiting[i].alignment);
    listing->waiting_count = 0;
}

static bool check_stream(const struct listing *listing, struct error *error)
{
    if (!ferror(listing->out))
        return true;
    return listing->out == stdout
               ? fail(error, "cannot write to standard output: %s", strerror(errno))
               : save_fail(listing->path, error);
}

/* The header waits for the first results, so that a search which cannot start prints nothing. */
static bool write_waiting(struct listing *listing, size_t query_end, struct error *error)
{
    if (aligns(listing) && !align_waiting(listing, error))
        return false;
    if (!listing->has_header && listing->format->print_header)
        listing->format->print_header(listing->out, listing->search);
    listing->has_header = true;

    size_t next = 0;
    for (size_t query = listing->first_waiting_query; query < query_end; query++) {
        struct findings findings = {listing->search, query, .items = listing->waiting + next};
        for (; next < listing->waiting_count && listing->waiting[next].query == query; next++)
            findings.count++;
        listing->format->print_query(listing->out, &findings);
    }
    drop_waiting(listing);
    listing->first_waiting_query = listing->query;
    listing->written_s = now_s();
    return check_stream(listing, error);
}

bool listing_add_hit(struct listing *listing, struct hit hit, struct error *error)
{
    struct finding finding = {listing->query, hit.subject, hit.score, .evalue = NAN, .bits = NAN};
    const bool is_empty = listing->format->shows_alignments && hit.score == 0;
    if (listing->request->has_scores && (is_empty || !judge(listing, &finding)))
        return true;
    if (!reserve(&listing->waiting, &listing->waiting_capacity, listing->waiting_count + 1,
                 sizeof finding, error))
        return false;
    listing->waiting[listing->waiting_count++] = finding;
    /* Plain rows need not wait for the query's other findings. */
    return listing->format->shows_alignments || listing->waiting_count < BATCH_SIZE ||
           write_waiting(listing, listing->query + 1, error);
}

bool listing_end_query(struct listing *listing, struct error *error)
{
    const bool is_last = ++listing->query == listing->search->queries.count;
    const bool can_wait = aligns(listing) && !is_last && listing->waiting_count < BATCH_SIZE &&
                          now_s() - listing->written_s < PATIENCE_S;
    return can_wait || write_waiting(listing, listing->query, error);
}

static bool print_listing(FILE *out, const void *context, struct error *error)
{
    struct listing *listing = *(struct listing *const *)context;
    listing->out = out;
    listing->written_s = now_s();
    return reserve(&listing->waiting, &listing->waiting_capacity, 1, sizeof *listing->waiting,
                   error) &&
           listing->request->find(listing, &listing->agenda, listing->invocation->options, error);
}

/* The default preset's sequences would pass for the user's own. */
static bool check_sequences_are_named(const struct given_flags *given, const char *command,
                                      struct error *error)
{
    if (flag_is_given(given, "preset"))
        return true;
    if (!flag_is_given(given, "query") && !flag_is_given(given, "query-length"))
        return fail_input(error, "%s needs --query FILE, or --query-length to generate queries",
                          command);
    return flag_is_given(given, "db") || flag_is_given(given, "db-size") ||
           fail_input(error, "%s needs --db FILE, or --db-size to generate a database", command);
}

static const struct format *choose_format(const struct listing_request *request, const char *path)
{
    for (size_t i = 0; request->options->format && i < COUNT_OF(formats); i++)
        if (strcmp(formats[i]->name, request->options->format) == 0)
            return formats[i];
    return has_extension(path, ".sam") ? &sam_format : request->default_format;
}

/* An empty file, as mktemp leaves one, has nothing to lose. */
static bool check_output(const struct listing *listing, struct error *error)
{
    const char *path = listing->path;
    struct stat old;
    if (has_extension(path, ".bam") || has_extension(path, ".cram"))
        return fail_input(error, "%s: swbench writes no such format; pipe --format sam to samtools",
                          path);
    if (is_standard_output(path) || stat(path, &old) != 0 || !S_ISREG(old.st_mode))
        return save_check_name(path, error);
    if (agenda_reads(&listing->agenda, path) || is_same_file(path, listing->request->tuning_path))
        return fail_input(error, "%s is an input; name another file with -o", path);
    return old.st_size == 0 || listing->request->options->force ||
           fail_input(error, "%s exists; --force replaces it", path);
}

static bool find_significance(struct listing *listing, struct error *error)
{
    if (listing->request->mode != ALIGNMENT_LOCAL)
        return !listing->filters_evalues ||
               fail_input(error, "--evalue is for local alignments; use --min-score");
    if (!listing->filters_evalues && !listing->format->shows_evalues)
        return true;
    listing->has_significance =
        significance_find(&listing->significance, &listing->search->scoring, error);
    if (listing->has_significance)
        return true;
    if (listing->filters_evalues) {
        error_prefix(error, "--evalue");
        return false;
    }
    print_warning(stderr, "no E-values or bit scores: %s", error->message);
    return true;
}

static bool read_input(struct listing *listing, struct error *error)
{
    const struct invocation *invocation = listing->invocation;
    if (!check_sequences_are_named(&invocation->given, listing->request->command, error) ||
        !agenda_resolve(&listing->agenda, &invocation->workloads, &invocation->given, NULL,
                        error) ||
        !check_output(listing, error) || !agenda_build(&listing->agenda, error))
        return false;
    listing->search = listing->agenda.items->inputs->data;
    return (!listing->format->check || listing->format->check(listing->search, error)) &&
           find_significance(listing, error);
}

bool listing_run(const struct invocation *invocation, const struct listing_request *request,
                 struct error *error)
{
    const struct listing_options *options = request->options;
    const char *path = options->path ? options->path : "-";
    struct listing listing = {
        .invocation = invocation,
        .request = request,
        .format = choose_format(request, path),
        .path = path,
        .filters_evalues = flag_is_given(&invocation->given, "evalue"),
        .score_min =
            flag_is_given(&invocation->given, "min-score") ? options->score_min : INT32_MIN,
    };
    const struct content content = {print_listing, &(struct listing *){&listing}};
    const bool ok = read_input(&listing, error) &&
                    (is_standard_output(path) ? print_listing(stdout, content.context, error)
                                              : save_slowly(path, content, error));
    drop_waiting(&listing);
    free(listing.waiting);
    agenda_free(&listing.agenda);
    return ok;
}
