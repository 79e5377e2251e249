#include <stdlib.h>
#include <string.h>

#include "harness/cli/parser.h"
#include "support/basics.h"
#include "support/message.h"
#include "tests/support/test.h"

struct options {
    const char *output, *label, *format;
    long repeats, seed;
    double timeout_s;
    bool resume;
    struct axes {
        struct number_list threads;
        struct text_list backends;
    } axes;
};

#define FIELD(name) offsetof(struct options, name)
static const char *const formats[] = {"svg", "png", NULL};
static const struct option_spec own_options[] = {
    {"output", 'o', OPTION_PATH, FIELD(output), .value_name = "FILE"},
    {"label", 0, OPTION_TEXT, FIELD(label), .value_name = "TEXT"},
    {"format", 0, OPTION_TEXT, FIELD(format), .value_name = "NAME", .choices = formats},
    {"repeats", 0, OPTION_NUMBER, FIELD(repeats), .value_name = "N", .lowest = 1, .highest = 100},
    {"seed", 0, OPTION_NUMBER, FIELD(seed), .value_name = "N"},
    {"timeout", 0, OPTION_REAL, FIELD(timeout_s), .value_name = "S", .lowest = 0.5, .highest = 60},
    {"resume", 0, OPTION_FLAG, FIELD(resume), .value_name = NULL},
    {0},
};
static const struct option_spec axis_options[] = {
    {"threads", 0, OPTION_NUMBER_LIST, offsetof(struct axes, threads), .value_name = "LIST"},
    {"backend", 0, OPTION_TEXT_LIST, offsetof(struct axes, backends), .value_name = "LIST"},
    {0},
};
static const struct command command = {
    .name = "try",
    .operands = "FILE [FILE]",
    .min_operands = 1,
    .max_operands = 2,
    .groups = (const struct option_group[]){{"", .options = own_options},
                                            {"", axis_options, .offset = FIELD(axes)},
                                            {0}},
    .defaults = &(const struct options){.repeats = 5, .axes.threads = {{99}, 1}},
    .options_size = sizeof(struct options),
};

#define WORDS(...) ((char *[]){"swbench", "try", __VA_ARGS__, NULL})

static bool parse(struct command_line *line, char **words, struct error *error)
{
    int count = 0;
    while (words[count])
        count++;
    return command_line_parse(line, &command, count, words, error);
}

static const struct options *accept(struct command_line *line, char **words)
{
    struct error error;
    assert_ok(parse(line, words, &error), error);
    return line->invocation.options;
}

static void assert_refused(char **words, const char *message)
{
    struct command_line line;
    struct error error;
    assert_false(parse(&line, words, &error));
    assert_int_equal(error.kind, ERROR_INPUT);
    assert_string_equal(error.message, message);
}

static void options_and_operands_mix(void **state)
{
    (void)state;
    struct command_line line;
    const struct options *options =
        accept(&line, WORDS("a", "-o", "out", "--seed", "-3", "--timeout=2.5", "--format", "PNG",
                            "--label=--x", "--resume", "--", "--b"));
    assert_string_equal(options->output, "out");
    assert_string_equal(options->format, "png");
    assert_string_equal(options->label, "--x");
    assert_true(options->seed == -3 && options->timeout_s == 2.5 && options->resume);
    assert_int_equal(options->repeats, 5);
    assert_int_equal(line.invocation.operand_count, 2);
    assert_string_equal(line.invocation.operands[0], "a");
    assert_string_equal(line.invocation.operands[1], "--b");
    assert_string_equal(line.invocation.words[2], "a");
    command_line_free(&line);
}

static void a_list_replaces_its_default_and_holds_each_item_once(void **state)
{
    (void)state;
    struct command_line line;
    const struct options *options = accept(
        &line, WORDS("--threads", "4, 010,4,", "--backend", "x ,y z,x", "--threads", "2", "a"));
    assert_int_equal(options->axes.threads.count, 3);
    assert_memory_equal(options->axes.threads.values, ((long[]){4, 10, 2}), 3 * sizeof(long));
    assert_int_equal(options->axes.backends.count, 2);
    assert_string_equal(options->axes.backends.values[0], "x");
    assert_string_equal(options->axes.backends.values[1], "y z");
    assert_string_equal(line.invocation.words[3], "4, 010,4,");
    command_line_free(&line);
}

static void help_needs_no_operands(void **state)
{
    (void)state;
    struct command_line line;
    accept(&line, WORDS("-h", "--nonsense"));
    assert_true(line.wants_help);
    command_line_free(&line);
}

static void bad_values_are_named(void **state)
{
    (void)state;
    assert_refused(WORDS("--repeats", "0"), "--repeats: 0 is not between 1 and 100");
    assert_refused(WORDS("--repeats", "1.5"), "--repeats: '1.5' is not a whole number");
    assert_refused(WORDS("--repeats="), "--repeats: '' is not a whole number");
    assert_refused(WORDS("--seed", "99999999999999999999"),
                   "--seed: 99999999999999999999 has too many digits");
    assert_refused(WORDS("--timeout", "61"), "--timeout: 61 is not between 0.5 and 60");
    assert_refused(WORDS("--timeout", "nan"),
                   "--timeout: 'nan' is not a plain number such as 5 or 2.5");
    assert_refused(WORDS("--timeout", "2,5"),
                   "--timeout: '2,5' is not a plain number such as 5 or 2.5");
    assert_refused(WORDS("--format", "gif"), "--format: 'gif' is not one of svg, png");
    assert_refused(WORDS("--threads", "1,x"), "--threads: 'x' is not a whole number");
    assert_refused(WORDS("--backend", " , "), "--backend: the list is empty");
    assert_refused(WORDS("-o", ""), "--output: the path is empty");

    char long_list[2048] = "";
    for (int i = 0; i <= LIST_MAX; i++)
        message_append(long_list, sizeof long_list, ",", "%d", i);
    assert_refused(WORDS("--threads", long_list), "--threads: a list holds at most 256 values");
    assert_refused(WORDS("--backend", long_list), "--backend: a list holds at most 256 values");
}

#define CHOICES                                                                                    \
    "; the options are --output, --label, --format, --repeats, --seed, --timeout, --resume, "      \
    "--threads, --backend, --help"

static void bad_lines_are_explained(void **state)
{
    (void)state;
    assert_refused(WORDS("a", "--nonsense"), "unknown option '--nonsense'" CHOICES);
    assert_refused(WORDS("a", "-xyz"), "unknown option '-x'" CHOICES);
    assert_refused(WORDS("a", "--re"), "unknown option '--re'" CHOICES);
    assert_refused(WORDS("a", "--resume=yes"), "--resume takes no value");
    assert_refused(WORDS("a", "-o"), "--output needs a value: FILE");
    assert_refused(WORDS("a", "--label", "--resume"), "--label needs a value: TEXT");
    assert_refused(WORDS("--resume"), "try needs FILE [FILE] (see 'swbench try --help')");
    assert_refused(WORDS("a", "b", "c"), "unexpected argument 'c' (see 'swbench try --help')");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_and_operands_mix),
        cmocka_unit_test(a_list_replaces_its_default_and_holds_each_item_once),
        cmocka_unit_test(help_needs_no_operands),
        cmocka_unit_test(bad_values_are_named),
        cmocka_unit_test(bad_lines_are_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
