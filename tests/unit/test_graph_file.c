#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "support/basics.h"
#include "support/message.h"
#include "support/random.h"
#include "tests/support/inputs.h"
#include "tests/support/test.h"
#include "workloads/bfs/graph_file.h"

enum {
    SEEDS = 200,
    VERTICES = 12,
    TEXT_SIZE = 1 << 13,
};

#define ONE_OF(random, ...)                                                                        \
    ((const char *[]){__VA_ARGS__})[random_below(random, COUNT_OF(((const char *[]){__VA_ARGS__})))]

/* As "from>to ... | vertices source", by the file's numbers; or the error after the file's name. */
struct outcome {
    char text[TEXT_SIZE], warnings[512];
    bool ok;
};

static struct outcome read_bytes(const char *bytes, size_t size, const char *format)
{
    struct outcome outcome = {0};
    struct arc_list list = {0};
    struct graph graph = {0};
    struct error error;
    const char *path = scratch_file(bytes, size);
    FILE *warnings = fmemopen(outcome.warnings, sizeof outcome.warnings, "w");
    outcome.ok =
        graph_file_read(&list, path, (struct graph_reading){format, false, warnings}, &error);
    fclose(warnings);
    if (!outcome.ok) {
        assert_int_equal(error.kind, ERROR_INPUT);
        SET_TEXT(outcome.text, "%s", error.message + strlen(path) + 1);
        arc_list_free(&list);
        return outcome;
    }
    assert_ok(graph_build(&graph, &list, &error), error);
    for (uint32_t from = 0; from < graph.vertex_count; from++)
        for (uint32_t arc = graph.out.starts[from]; arc < graph.out.starts[from + 1]; arc++)
            message_append(outcome.text, TEXT_SIZE, "", "%" PRIu64 ">%" PRIu64 " ",
                           graph_number_of(&graph, from),
                           graph_number_of(&graph, graph.out.neighbours[arc]));
    message_append(outcome.text, TEXT_SIZE, "", "| %u %" PRIu64, graph.vertex_count,
                   graph_number_of(&graph, graph.source));
    graph_free(&graph);
    return outcome;
}

struct example {
    const char *file, *expected, *format;
};

static void files_are_read_as_people_have_them(void **state)
{
    (void)state;
    static const struct example examples[] = {
        {"# a\r\n\r\n7\t3\r\n3\t7 # back\r\n", .expected = "3>7 7>3 | 2 3"},
        {"5 9223372036854775807 0.5", .expected = "5>9223372036854775807 | 2 5"},
        {"\xef\xbb\xbf\"from node\",\"to node\"\n\"1\", \"2\"\n,\n", .expected = "1>2 | 2 1"},
        {"weight,Target,Source\n9,1,2\n", .expected = "2>1 | 2 1"},
        {",a,b\n0,4,5\n", .expected = "4>5 | 2 4"},
        {"\ta\tb\n0\t4\t5\n", .expected = "4>5 | 2 4"},
        {"label,src,dst\n\"x, y\",4,5\n,5,6\n", .expected = "4>5 5>6 | 3 4"},
        {"1e+05,1E+00\n", .expected = "100000>1 | 2 1"},
        {"134217728 134217727\n", .expected = "134217728>134217727 | 2 134217727"},
        {"1;2;0,5\n", .expected = "1>2 | 2 1"},
        {"1 2 {'a': 1, 'b': 2}\n2 3 {}\n", .expected = "1>2 2>3 | 3 1"},
        {"1.0 1.200000000000000000e+01\n", .expected = "1>12 | 2 1"},
        {"3 3\n2 3\n1 3\n1 2\n", "1>3 1>2 2>3 3>3 | 3 1", "edges"},
        {"3 3\n2 3\n1 3\n1 2\n", "1>2 1>3 2>1 2>3 3>1 3>2 | 3 1", "metis"},
        {"% c\n3 1 111 2\n1 5 5 3 9\n% c\n1 5 5\n1 5 5 1 9\n\n", "1>3 3>1 | 3 1", "metis"},
        {"%%MatrixMarket matrix coordinate real symmetric\n%\n3 3 2\n2 1 0\n3 3 -1e3\n",
         .expected = "1>2 2>1 3>3 3>3 | 3 1"},
        {"%MatrixMarket Matrix Coordinate Pattern General\n1 1 0\n", .expected = "| 1 1"},
        {"c x\np max 3 1\nn 2 s\nn 3 t\na 2 3 7\n", .expected = "2>3 | 3 2"},
        {"p edge 2 1\ne 1 2\n", .expected = "1>2 2>1 | 2 1"},
        {"2\n0 0\n0 1\n\n1\n\n1\n0 5\n", .expected = "1>0 | 2 1"},
    };
    for (const struct example *e = examples; e < examples + COUNT_OF(examples); e++) {
        const struct outcome outcome = read_bytes(e->file, strlen(e->file), e->format);
        assert_string_equal(outcome.text, e->expected);
        assert_string_equal(outcome.warnings, "");
    }
}

#define BANNER "%%MatrixMarket matrix coordinate "

static void faults_get_their_line(void **state)
{
    (void)state;
    static const struct example examples[] = {
        {"# only\n", .expected = " the file holds no graph"},
        {"a,b\n", .expected = "1: no arcs follow the header"},
        {"1 2\n3\n", .expected = "2: a vertex is missing (read as edges; --graph-format"},
        {"1,2\n3,,4\n", .expected = "2: a vertex is missing"},
        {"ann 2\n", .expected = "1: a vertex must be a whole number"},
        {"1 2\n-3 4\n", .expected = "2: a vertex must be"},
        {"1 1.000\n", .expected = "1: a vertex must be"},
        {"1,2\n#REF!,3\n", .expected = "2: a vertex must be"},
        {"1 2.5\n", .expected = "1: a vertex must be"},
        {"1,1.23457E+11\n", .expected = "1: a vertex must be"},
        {"1 9223372036854775808\n", .expected = "1: a vertex must be"},
        {"3 3\n2 3\n1 3\n1 2\n", .expected = "1: this could be an arc, or the header of a metis"},
        {BANNER "pattern general\n2 2 1\n1 3\n", .expected = "3: vertex 3 is out of range"},
        {BANNER "pattern general\n2 2 1\n0 1\n", .expected = "3: vertex 0 is out of range"},
        {BANNER "pattern general\n2 2 1\n1 2\n2 1\n", .expected = "4: more arcs than the 1 of"},
        {BANNER "pattern general\n2 2 2\n1 2\n", .expected = "3: the file ends after 1 of"},
        {BANNER "real general\n2 2 1\n1 2\n", .expected = "3: the weight is missing"},
        {BANNER "real general\n2 3 1\n", .expected = "2: a graph's matrix is square"},
        {BANNER "real upper\n", .expected = "1: the banner must end in"},
        {BANNER "real general\n0 0 0\n", .expected = "2: the graph has no vertices"},
        {BANNER "real general\n5 5 1000000000000\n", .expected = "2: 1000000000000 arcs are over"},
        {"%%MatrixMarket matrix array real general\n", .expected = "1: a graph must be a"},
        {"2 2 1\n1 2\n", "1: the %%MatrixMarket banner is missing", "mtx"},
        {"p sp 1000000000000 1\n", .expected = "1: 1000000000000 vertices are over the limit"},
        {"c\na 1 2 3\n", .expected = "2: expected the sizes"},
        {"p sp 2 1\np sp 2 1\n", .expected = "2: a second 'p' line"},
        {"p sp 2 2\na 1 2 3\na 2 1\n", .expected = "3: the weight is missing"},
        {"1000000000000 1\n", "1: 1000000000000 vertices are over the limit", "metis"},
        {"3 1\n2\n1\n", "3: the file ends after 2 of the header's 3 vertices", "metis"},
        {"2 1\n2\n1\n1\n", "4: more vertices than the 2 of", "metis"},
        {"3 1\n2 3\n1\n1\n", "3: more edges than the 1 of", "metis"},
        {"2 2\n2\n1\n", "3: the file ends after 2 neighbours", "metis"},
        {"3 1\n2\n3\n\n", "1: an edge of vertex 1 is listed at only one", "metis"},
        {"2 1 2\n", "1: the format must be", "metis"},
        {"1000000000000\n", .expected = "1: 1000000000000 vertices are over the limit"},
        {"2\n0 1\n5 1\n", .expected = "3: vertex 1 starts at arc 5"},
        {"1\n0 1\n1\n", .expected = "3: vertex 1 is out of range"},
        {"1\n0 1\n0\n2\n", .expected = "4: the count of arcs is 2, but"},
        {"1\n0 1\n0\n1\n0 1\n0 1\n", .expected = "6: more arcs than the count of 1"},
    };
    for (const struct example *e = examples; e < examples + COUNT_OF(examples); e++) {
        struct outcome outcome = read_bytes(e->file, strlen(e->file), e->format);
        outcome.text[strlen(e->expected)] = '\0';
        assert_string_equal(outcome.text, e->expected);
    }
}

static void doubtful_edge_lists_get_a_warning(void **state)
{
    (void)state;
    static const struct example examples[] = {
        {"#\n# Nodes: 3 Edges: 3\n1 2\n", .expected = ":2: the comment counts 3 edges, but"},
        {"# Undirected graph: x\n1 2\n", .expected = ":1: the comment calls the graph undirected"},
        {"9 3\n1 2\n2 3\n3 4\n", .expected = ":1: this row was read as an arc"},
        {"% sym unweighted\n2 1\n", .expected = ":1: the comment calls the graph undirected"},
        {"id,a,b\n0,5,6\n", .expected = ":1: the first two columns were read"},
        {"0 1 2 3\n1 4\n2 5 6\n", .expected = ":2: rows differ in length"},
    };
    for (const struct example *e = examples; e < examples + COUNT_OF(examples); e++)
        assert_non_null(strstr(read_bytes(e->file, strlen(e->file), NULL).warnings, e->expected));
}

/* A random undirected graph, which each format lists as both arcs of every edge. */
struct draft {
    struct random random;
    uint32_t count, arc_count;
    bool has_arc[VERTICES][VERTICES];
    uint64_t numbers[VERTICES];
    const char *blank, *line_end, *comment;
    char text[TEXT_SIZE];
};

#define put(draft, ...) message_append((draft)->text, TEXT_SIZE, "", __VA_ARGS__)

static void end_line(struct draft *draft)
{
    put(draft, "%s%s", ONE_OF(&draft->random, "", "", " "), draft->line_end);
    if (random_below(&draft->random, 8) == 0)
        put(draft, "%s 1 2%s", draft->comment, draft->line_end);
}

static void put_arcs(struct draft *draft, const char *mark, bool with_from)
{
    for (uint32_t from = 0; from < draft->count; from++)
        for (uint32_t to = 0; to < draft->count; to++)
            if (draft->has_arc[from][to]) {
                put(draft, "%s", mark);
                if (with_from)
                    put(draft, "%" PRIu64 "%s", draft->numbers[from], draft->blank);
                put(draft, "%" PRIu64 "%s%u", draft->numbers[to], draft->blank, (from + to) % 10);
                end_line(draft);
            }
}

static void write_rodinia(struct draft *draft)
{
    put(draft, "%u%s", draft->count, draft->line_end);
    for (uint32_t from = 0, start = 0; from < draft->count; from++) {
        uint32_t degree = 0;
        for (uint32_t to = 0; to < draft->count; to++)
            if (draft->has_arc[from][to])
                degree++;
        put(draft, "%u%s%u", start, draft->blank, degree);
        end_line(draft);
        start += degree;
        draft->numbers[from] = from;
    }
    put(draft, "0%s%u%s", draft->line_end, draft->arc_count, draft->line_end);
    put_arcs(draft, "", false);
}

static void write_matrix_market(struct draft *draft)
{
    put(draft, "%sinteger general", BANNER);
    end_line(draft);
    put(draft, "%u %u %u%s", draft->count, draft->count, draft->arc_count, draft->line_end);
    put_arcs(draft, "", true);
}

static void write_dimacs(struct draft *draft)
{
    draft->comment = "c";
    put(draft, "p sp %u %u%s", draft->count, draft->arc_count, draft->line_end);
    put_arcs(draft, "a ", true);
}

static void write_metis(struct draft *draft)
{
    put(draft, "%u %u 001%s", draft->count, draft->arc_count / 2, draft->line_end);
    for (uint32_t from = 0; from < draft->count; from++) {
        for (uint32_t to = 0; to < draft->count; to++)
            if (draft->has_arc[from][to])
                put(draft, "%s%u 1", draft->blank, to + 1);
        end_line(draft);
    }
}

static void write_edges(struct draft *draft)
{
    draft->blank = ONE_OF(&draft->random, " ", "\t", ",", ", ", ";", "|");
    draft->comment = "#";
    for (uint32_t vertex = 1; vertex < draft->count; vertex++)
        draft->numbers[vertex] =
            draft->numbers[vertex - 1] + 1 + (random_next(&draft->random) >> (vertex < 5 ? 57 : 8));
    if (random_below(&draft->random, 2))
        put(draft, "u%sv%sw%s", draft->blank, draft->blank, draft->line_end);
    put_arcs(draft, "", true);
}

static void start_draft(struct draft *draft, uint64_t seed)
{
    *draft = (struct draft){{seed}, .comment = "%"};
    draft->count = 2 + random_below(&draft->random, VERTICES - 1);
    draft->blank = ONE_OF(&draft->random, " ", "\t", "  ");
    draft->line_end = ONE_OF(&draft->random, "\n", "\r\n", "\r");
    for (uint32_t from = 0; from < draft->count; from++) {
        draft->numbers[from] = from + 1;
        for (uint32_t to = 0; to < from; to++)
            if (to == from / 2 || random_below(&draft->random, 4) == 0) {
                draft->has_arc[from][to] = draft->has_arc[to][from] = true;
                draft->arc_count += 2;
            }
    }
}

static void (*const writers[])(struct draft *) = {write_rodinia, write_matrix_market, write_dimacs,
                                                  write_metis, write_edges};

static void random_graphs_read_back_from_every_format(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < SEEDS * COUNT_OF(writers); seed++) {
        const size_t format = seed % COUNT_OF(writers);
        struct draft draft;
        start_draft(&draft, seed);
        writers[format](&draft);
        char expected[TEXT_SIZE] = "";
        for (uint32_t from = 0; from < draft.count; from++)
            for (uint32_t to = 0; to < draft.count; to++)
                if (draft.has_arc[from][to])
                    message_append(expected, TEXT_SIZE, "", "%" PRIu64 ">%" PRIu64 " ",
                                   draft.numbers[from], draft.numbers[to]);
        message_append(expected, TEXT_SIZE, "", "| %u %" PRIu64, draft.count, draft.numbers[0]);
        const char *name = writers[format] == write_metis ? graph_format_names[format] : NULL;
        assert_string_equal(read_bytes(draft.text, strlen(draft.text), name).text, expected);
    }
}

static void many_large_numbers_keep_their_order(void **state)
{
    (void)state;
    char text[TEXT_SIZE] = "", expected[TEXT_SIZE] = "";
    for (int i = 0; i < 200; i++) {
        message_append(text, TEXT_SIZE, "", "%d00000000 %d00000000\n", 200 - i, 199 - i);
        message_append(expected, TEXT_SIZE, "", i ? "%d00000000>%d00000000 " : "%d00000000>%d ",
                       i + 1, i);
    }
    message_append(expected, TEXT_SIZE, "", "| 201 0");
    assert_string_equal(read_bytes(text, strlen(text), NULL).text, expected);
}

/* An edge list has no count to show it. */
static void a_file_that_is_cut_anywhere_is_refused_or_whole(void **state)
{
    (void)state;
    for (size_t format = 0; writers[format] != write_edges; format++) {
        struct draft draft;
        start_draft(&draft, format);
        writers[format](&draft);
        const char *name = graph_format_names[format];
        const struct outcome whole = read_bytes(draft.text, strlen(draft.text), name);
        for (size_t size = 1; size < strlen(draft.text); size++) {
            const struct outcome cut = read_bytes(draft.text, size, name);
            if (cut.ok)
                assert_string_equal(cut.text, whole.text);
            else
                assert_true(strtol(cut.text, NULL, 10) > 0 || size < strlen(BANNER));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_are_read_as_people_have_them),
        cmocka_unit_test(faults_get_their_line),
        cmocka_unit_test(doubtful_edge_lists_get_a_warning),
        cmocka_unit_test(random_graphs_read_back_from_every_format),
        cmocka_unit_test(many_large_numbers_keep_their_order),
        cmocka_unit_test(a_file_that_is_cut_anywhere_is_refused_or_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
