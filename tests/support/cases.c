/* The cases themselves. */
#include "tests/support/cases.h"

#include <stdlib.h>
#include <string.h>

#include "support/basics.h"
#include "support/memory.h"
#include "support/random.h"
#include "tests/support/test.h"

enum {
    DRAFT_MAX = 70000
};

/* A case while it is built. Residues gather in `draft` until `finish` makes them a sequence. */
struct builder {
    struct random random;
    struct scoring scoring;
    struct sequence_set queries, database;
    uint8_t draft[DRAFT_MAX];
    size_t draft_length;
};

struct recipe {
    const char *name;
    enum case_group group;
    void (*build)(struct builder *builder, const struct recipe *recipe);
    /* The matrix is random and asymmetric: up to `match` on the diagonal, and down to `mismatch`
     * off it. Both extremes occur. */
    int letters, match, mismatch, gap_open, gap_extend;
    int boundary; /* the score that build_crossing straddles */
};

static int draw(struct builder *builder, int lowest, int highest)
{
    return lowest + (int)random_below(&builder->random, (uint32_t)(highest - lowest + 1));
}

static void append_run(struct builder *builder, int letter, size_t length)
{
    assert_true(builder->draft_length + length <= DRAFT_MAX);
    memset(builder->draft + builder->draft_length, letter, length);
    builder->draft_length += length;
}

static void append_random(struct builder *builder, int length)
{
    for (int i = 0; i < length; i++)
        append_run(builder, draw(builder, 0, builder->scoring.letter_count - 1), 1);
}

/* A copy with a substitution, insertion or deletion about every `spacing` residues. */
static void append_relative(struct builder *builder, struct sequence source, int spacing)
{
    for (size_t i = 0; i < source.length; i++) {
        const int gap = draw(builder, 0, 7) ? draw(builder, 1, 3) : draw(builder, 4, 40);
        switch (draw(builder, 0, 4 * spacing)) {
        case 0:
            i += (size_t)gap - 1;
            break;
        case 1:
            append_random(builder, gap);
            append_run(builder, source.residues[i], 1);
            break;
        case 2:
        case 3:
            append_random(builder, 1);
            break;
        default:
            append_run(builder, source.residues[i], 1);
        }
    }
}

/* The view lasts until the set's next sequence is finished. */
static struct sequence finish(struct builder *builder, struct sequence_set *set)
{
    struct error error;
    const struct sequence draft = {builder->draft, builder->draft_length};
    assert_ok(sequence_set_add(set, "made-up", draft, &error), error);
    builder->draft_length = 0;
    return sequence_at(set, set->count - 1);
}

static struct sequence add_random(struct builder *builder, struct sequence_set *set, int length)
{
    append_random(builder, length);
    return finish(builder, set);
}

static void add_relative(struct builder *builder, struct sequence query, int spacing)
{
    append_random(builder, draw(builder, 0, 9));
    append_relative(builder, query, spacing);
    finish(builder, &builder->database);
}

static void build_scoring(struct builder *builder, const struct recipe *recipe)
{
    struct scoring *scoring = &builder->scoring;
    SET_TEXT(scoring->name, "%s", recipe->name);
    SET_TEXT(scoring->letters, "%.*s", recipe->letters, "ARNDCQEGHILKMFPSTWYVBZX*JUO?");
    scoring->letter_count = recipe->letters;
    scoring->gap_open = recipe->gap_open;
    scoring->gap_extend = recipe->gap_extend;
    for (int row = 0; row < recipe->letters; row++)
        for (int column = 0; column < recipe->letters; column++)
            scoring->matrix[row][column] =
                row == column
                    ? draw(builder, recipe->match / 3, recipe->match)
                    : draw(builder, recipe->mismatch, MAX(recipe->mismatch, recipe->match / 8));
    scoring->matrix[0][0] = recipe->match;
    scoring->matrix[0][1] = recipe->mismatch;
}

static void build_no_database(struct builder *builder, const struct recipe *recipe)
{
    (void)recipe;
    add_random(builder, &builder->queries, 20);
}

static void build_empty_subjects(struct builder *builder, const struct recipe *recipe)
{
    build_no_database(builder, recipe);
    for (int i = 0; i < 3; i++)
        finish(builder, &builder->database);
}

static void build_tiny(struct builder *builder, const struct recipe *recipe)
{
    (void)recipe;
    for (int length = 0; length <= 2; length++)
        add_random(builder, &builder->queries, length);
    add_random(builder, &builder->queries, 40);
    for (int i = 0; i < 150; i++)
        add_random(builder, &builder->database, i % 50 == 7 ? 50 : draw(builder, 0, 2));
}

/* Against a run of letter 0, letters 0, 1 and 2 are worth `match`, 8 and 1. */
static void add_scoring_exactly(struct builder *builder, int score)
{
    const int match = builder->scoring.matrix[0][0], rest = score % match;
    append_run(builder, 0, (size_t)(score / match));
    append_run(builder, 1, (size_t)(rest / 8));
    append_run(builder, 2, (size_t)(rest % 8));
    append_run(builder, 3, (size_t)draw(builder, 0, 9));
    finish(builder, &builder->database);
}

static void build_crossing(struct builder *builder, const struct recipe *recipe)
{
    const int32_t worth[] = {recipe->match, 8, 1, recipe->mismatch};
    memcpy(builder->scoring.matrix[0], worth, sizeof worth);
    const int longest = recipe->boundary / recipe->match + recipe->match / 8 + 12;
    append_run(builder, 0, (size_t)longest);
    finish(builder, &builder->queries);

    /* Kernels keep headroom below a lane's top, so their own limits lie a little under it. */
    if (recipe->boundary <= UINT8_MAX)
        for (int score = 0; score < recipe->boundary - 2; score++)
            add_scoring_exactly(builder, score);
    else
        for (int below = 10; below < 1000; below *= 3)
            add_scoring_exactly(builder, recipe->boundary - below);
    for (int score = recipe->boundary - 2; score <= recipe->boundary + 2; score++)
        add_scoring_exactly(builder, score);
    add_scoring_exactly(builder, recipe->boundary + 2 * recipe->match);
}

static void build_mixed(struct builder *builder, const struct recipe *recipe)
{
    (void)recipe;
    const struct sequence query = add_random(builder, &builder->queries, 61);
    for (int i = 0; i < 70; i++)
        if (i % 3 == 0)
            add_relative(builder, query, draw(builder, 2, 20));
        else
            add_random(builder, &builder->database, draw(builder, 0, 60));
}

static void build_subject_lengths(struct builder *builder, const struct recipe *recipe)
{
    (void)recipe;
    const struct sequence query = add_random(builder, &builder->queries, 45);
    for (int i = 0; i < 140; i++)
        add_random(builder, &builder->database, i * 37 % 140);
    for (int power = 256; power <= 1024; power *= 2)
        for (int length = power - 1; length <= power + 1; length++) {
            /* The best alignment ends in the subject's last column. */
            append_random(builder, length);
            memcpy(builder->draft + length - 20, query.residues, 20);
            finish(builder, &builder->database);
        }
}

static void build_query_lengths(struct builder *builder, const struct recipe *recipe)
{
    (void)recipe;
    static const int lengths[] = {3, 7, 8, 9, 31, 32, 33, 63, 64, 65, 127, 129, 255, 257, 512, 513};
    const struct sequence whole = add_random(builder, &builder->database, 1030);
    append_relative(builder, whole, 12);
    append_random(builder, 1030);
    for (size_t i = 0; i <= COUNT_OF(lengths); i++) {
        struct error error;
        const struct sequence prefix = {builder->draft,
                                        i < COUNT_OF(lengths) ? (size_t)lengths[i] : 1025};
        assert_ok(sequence_set_add(&builder->queries, "prefix", prefix, &error), error);
    }
    builder->draft_length = 0;
    for (size_t i = 0; i < builder->queries.count; i++) {
        /* The best alignment ends in a query's last row. */
        const struct sequence query = sequence_at(&builder->queries, i);
        const size_t length = MIN(query.length, 30);
        add_relative(builder, (struct sequence){query.residues + query.length - length, length}, 9);
        add_random(builder, &builder->database, draw(builder, 1, 60));
    }
}

/* One alignment lies across residue 65,536 of the long sequence, another beyond it. */
static void add_long(struct builder *builder, struct sequence_set *set,
                     const struct sequence_set *others)
{
    append_random(builder, 65536 - 12);
    append_relative(builder, sequence_at(others, 0), 10);
    append_random(builder, 100);
    append_relative(builder, sequence_at(others, 1), 10);
    finish(builder, set);
}

static void build_long_subject(struct builder *builder, const struct recipe *recipe)
{
    (void)recipe;
    add_random(builder, &builder->queries, 26);
    add_random(builder, &builder->queries, 23);
    for (int i = 0; i < 5; i++)
        add_random(builder, &builder->database, draw(builder, 1, 90));
    add_long(builder, &builder->database, &builder->queries);
}

static void build_long_query(struct builder *builder, const struct recipe *recipe)
{
    (void)recipe;
    add_random(builder, &builder->database, 26);
    add_random(builder, &builder->database, 23);
    add_long(builder, &builder->queries, &builder->database);
}

/* With BLOSUM62's 11 for W, 2,979 W against itself scores 32,769. */
static void build_run(struct builder *builder, const struct recipe *recipe)
{
    (void)recipe;
    append_run(builder, 0, 2979);
    finish(builder, &builder->queries);
    append_run(builder, 0, 2979);
    finish(builder, &builder->database);
}

static void build_long_pair(struct builder *builder, const struct recipe *recipe)
{
    (void)recipe;
    add_relative(builder, add_random(builder, &builder->queries, 3100), 30);
}

static void build_family(struct builder *builder, const struct recipe *recipe)
{
    (void)recipe;
    const struct sequence query = add_random(builder, &builder->queries, 150);
    for (int i = 0; i < 700; i++)
        add_relative(builder, query, draw(builder, 3, 30));
}

static void build_many(struct builder *builder, const struct recipe *recipe)
{
    (void)recipe;
    const struct sequence query = add_random(builder, &builder->queries, 75);
    for (int i = 0; i < 5000; i++)
        if (i % 100 == 0)
            add_relative(builder, query, draw(builder, 2, 30));
        else
            add_random(builder, &builder->database, draw(builder, 0, i % 250 == 1 ? 6000 : 120));
}

static const struct recipe recipes[] = {
    {"no database", CASES_TINY, build_no_database, 24, 11, -4, 10, 2, 0},
    {"only empty subjects", CASES_TINY, build_empty_subjects, 24, 11, -4, 10, 2, 0},
    {"lengths 0, 1 and 2", CASES_TINY, build_tiny, 4, 11, -4, 10, 2, 0},

    {"crossing 127 and 255", CASES_RANGES, build_crossing, 4, 11, -4, 10, 2, 255},
    {"crossing 2048", CASES_RANGES, build_crossing, 4, 17, -4, 10, 2, 2048},
    {"crossing 32767", CASES_RANGES, build_crossing, 4, 120, -4, 10, 2, 32767},
    {"crossing 65535", CASES_RANGES, build_crossing, 4, 127, -4, 10, 2, 65535},

    {"28 letters", CASES_COSTS, build_mixed, LETTERS_MAX, 11, -4, 10, 2, 0},
    {"DNA", CASES_COSTS, build_mixed, 5, 2, -3, 5, 2, 0},
    {"open equals extend", CASES_COSTS, build_mixed, 24, 11, -4, 3, 3, 0},
    {"free extension", CASES_COSTS, build_mixed, 24, 11, -4, 7, 0, 0},
    {"free gaps", CASES_COSTS, build_mixed, 24, 5, -4, 0, 0, 0},
    {"all costs zero", CASES_COSTS, build_mixed, 4, 0, 0, 0, 0, 0},
    {"mismatch dearer than two gaps", CASES_COSTS, build_mixed, 4, 9, -40, 2, 1, 0},
    {"dear extension", CASES_COSTS, build_mixed, 24, 15, -8, 30, 25, 0},
    {"open 120", CASES_COSTS, build_mixed, 24, 11, -4, 120, 1, 0},
    {"open 400", CASES_COSTS, build_mixed, 24, 11, -4, 400, 2, 0},
    {"entries like HOXD70", CASES_COSTS, build_mixed, 5, 100, -125, 430, 30, 0},
    {"entries past a byte", CASES_COSTS, build_mixed, 24, 300, -200, 250, 40, 0},
    {"entries past 16 bits", CASES_COSTS, build_mixed, 24, 70000, -70000, 66000, 300, 0},
    {"largest mismatch", CASES_COSTS, build_mixed, 4, 5, -SCORING_COST_MAX, 6, 1, 0},
    {"largest gap costs", CASES_COSTS, build_mixed, 24, 11, -4, SCORING_COST_MAX, SCORING_COST_MAX,
     0},
    {"largest entries", CASES_COSTS, build_mixed, 24, SCORING_COST_MAX, -SCORING_COST_MAX, 10, 2,
     0},

    {"subject lengths", CASES_SHAPES, build_subject_lengths, 24, 11, -4, 10, 2, 0},
    {"query lengths", CASES_SHAPES, build_query_lengths, 24, 11, -6, 10, 2, 0},

    {"subject past 65535", CASES_LONG, build_long_subject, 24, 11, -6, 10, 2, 0},
    {"query past 65535", CASES_LONG, build_long_query, 24, 11, -6, 10, 2, 0},

    {"run of 2979", CASES_LARGE, build_run, 24, 11, -4, 10, 2, 0},
    {"long pair", CASES_LARGE, build_long_pair, 24, 60, -30, 50, 5, 0},
    {"family", CASES_LARGE, build_family, 24, 11, -6, 10, 2, 0},
    {"many subjects", CASES_LARGE, build_many, 24, 11, -6, 10, 2, 0},
};

static struct case_totals check_recipe(const struct case_target *target,
                                       const struct recipe *recipe)
{
    struct error error;
    struct builder *builder = allocate(1, sizeof *builder, &error);
    assert_ok(builder, error);
    builder->random.state = target->seed * COUNT_OF(recipes) + (uint64_t)(recipe - recipes);
    build_scoring(builder, recipe);
    recipe->build(builder, recipe);
    const struct case_totals totals = check_search(target, recipe->name, &builder->scoring,
                                                   &builder->queries, &builder->database);
    sequence_set_free(&builder->queries);
    sequence_set_free(&builder->database);
    free(builder);
    return totals;
}

struct case_totals check_cases(const struct case_target *target, unsigned groups)
{
    struct case_totals sum = {0};
    for (const struct recipe *recipe = recipes; recipe < recipes + COUNT_OF(recipes); recipe++) {
        if (!(recipe->group & groups) || (target->only && !strstr(recipe->name, target->only)))
            continue;
        const struct case_totals totals = check_recipe(target, recipe);
        sum.searches += totals.searches;
        sum.refusals += totals.refusals;
        sum.rescored += totals.rescored;
        sum.ahead += totals.ahead;
        sum.shuffled += totals.shuffled;
        sum.fallbacks += totals.fallbacks;
    }
    if (sum.searches == 0)
        fail_msg("no case ran on %s", target->backend->name);
    return sum;
}
