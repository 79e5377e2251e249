#include "harness/cli/parser.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "support/memory.h"
#include "support/message.h"
#include "support/options.h"
#include "support/terminal.h"

enum {
    FIRST_LONG_CODE = 256, /* getopt's code for an option without a letter, less its index */
};

/* A command's options out of their groups, and the same as getopt_long wants them. */
struct option_table {
    struct option_entry {
        const struct option_spec *spec;
        void *field;
        bool seen;
        char *typed; /* where its uses are noted; may be NULL */
    } entries[OPTIONS_MAX];
    int count;
    struct option long_options[OPTIONS_MAX + 1];
    char letters[2 * OPTIONS_MAX + 2];
};

static const struct option_spec help_option = {.name = "help", .letter = 'h', .kind = OPTION_FLAG};

static bool add_option(struct option_table *table, const struct option_spec *spec, void *field,
                       struct error *error)
{
    if (table->count == OPTIONS_MAX)
        return fail(error, "a command has at most %d options", OPTIONS_MAX);

    const bool has_value = spec->kind != OPTION_FLAG;
    const int index = table->count++;
    table->entries[index] = (struct option_entry){.spec = spec, .field = field};
    table->long_options[index] = (struct option){
        .name = spec->name,
        .has_arg = has_value ? required_argument : no_argument,
        .val = spec->letter ? spec->letter : FIRST_LONG_CODE + index,
    };
    if (spec->letter)
        message_append(table->letters, sizeof table->letters, "", "%c%s", spec->letter,
                       has_value ? ":" : "");
    return true;
}

static bool fill_table(struct option_table *table, const struct command *command,
                       struct command_line *line, struct error *error)
{
    *table = (struct option_table){.letters = ":"};
    struct invocation *invocation = &line->invocation;
    const struct group_list groups = command_groups(command);
    for (const struct listed_group *group = groups.items; group->options; group++) {
        char *owner = group->owner == OWNER_COMMAND ? invocation->options
                      : group->owner == OWNER_WORKLOAD_FLAGS
                          ? &invocation->workloads
                          : invocation->workloads.own[group->owner];
        for (const struct option_spec *spec = next_flag(group->options); spec;
             spec = next_flag(spec + 1)) {
            if (!add_option(table, spec, owner + group->offset + spec->offset, error))
                return false;
            if (group->owner != OWNER_COMMAND)
                table->entries[table->count - 1].typed = invocation->workloads.typed;
        }
    }
    return add_option(table, &help_option, &line->wants_help, error);
}

static struct option_entry *find_entry(struct option_table *table, int code)
{
    for (int i = 0; i < table->count; i++)
        if (table->long_options[i].val == code)
            return &table->entries[i];
    return NULL;
}

/* Explains getopt's '?'. `word` is the last word that it finished. */
static bool refuse_option(struct option_table *table, const char *word, struct error *error)
{
    const struct option_entry *flag = find_entry(table, optopt);
    if (flag)
        return fail_input(error, "--%s takes no value", flag->spec->name);

    const char letter[] = {'-', (char)optopt, '\0'};
    const char *typed = optopt ? letter : word;
    char names[800] = "";
    for (int i = 0; i < table->count; i++)
        message_append(names, sizeof names, ", ", "--%s", table->entries[i].spec->name);
    return fail_input(error, "unknown option '%.100s'; the options are %s", typed, names);
}

static bool refuse_missing_value(const struct option_spec *spec, struct error *error)
{
    return fail_input(error, "--%s needs a value: %s", spec->name, spec->value_name);
}

static void note_typed(const struct option_entry *entry)
{
    message_append(entry->typed, TYPED_FLAGS_SIZE, " ", "--%s", entry->spec->name);
    if (entry->spec->kind != OPTION_FLAG)
        message_append_word(entry->typed, TYPED_FLAGS_SIZE, optarg);
}

static bool store_option(struct option_entry *entry, const char *word, struct error *error)
{
    /* In `--output --resume` the value was forgotten; `--label=--x` is still possible. */
    if (optarg == word && strncmp(word, "--", 2) == 0)
        return refuse_missing_value(entry->spec, error);
    if (entry->typed)
        note_typed(entry);
    if (!option_store(entry->spec, optarg, entry->seen, entry->field, error)) {
        error_prefix(error, "--%s", entry->spec->name);
        return false;
    }
    if (entry->seen && entry->spec->kind != OPTION_FLAG && !option_is_list(entry->spec))
        print_warning(stderr, "--%s takes one value, so '%s' replaces the one before it",
                      entry->spec->name, optarg);
    entry->seen = true;
    return true;
}

/* One option of such a pair would have no effect, and its user would not know. */
static bool note_given(const struct option_table *table, struct given_flags *given,
                       struct error *error)
{
    for (int i = 0; i < table->count; i++) {
        const struct option_spec *spec = table->entries[i].spec;
        for (size_t k = 0; table->entries[i].seen && k < given->count; k++) {
            const struct option_spec *other = given->specs[k];
            const char *why = other->why_not_both ? other->why_not_both : spec->why_not_both;
            if (options_contradict(spec, other))
                return why ? fail_input(error, "%s", why)
                           : fail_input(error, "give --%s or --%s, not both", other->name,
                                        spec->name);
        }
        if (table->entries[i].seen)
            given->specs[given->count++] = spec;
    }
    return true;
}

static bool read_options(struct command_line *line, const struct command *command, int count,
                         struct error *error)
{
    struct option_table table;
    if (!fill_table(&table, command, line, error))
        return false;

    optind = 0; /* has getopt forget any earlier line */
    while (!line->wants_help) {
        const int code = getopt_long(count, line->copy, table.letters, table.long_options, NULL);
        if (code == -1)
            break;
        const char *word = line->copy[optind - 1];
        struct option_entry *entry = find_entry(&table, code == ':' ? optopt : code);
        if (!entry)
            return refuse_option(&table, word, error);
        if (code == ':')
            return refuse_missing_value(entry->spec, error);
        if (!store_option(entry, word, error))
            return false;
    }
    line->invocation.operands = line->copy + optind;
    line->invocation.operand_count = count - optind;
    return line->wants_help || note_given(&table, &line->invocation.given, error);
}

static bool check_operands(const struct command *command, const struct invocation *invocation,
                           struct error *error)
{
    const char *name = command->name;
    if (invocation->operand_count < command->min_operands)
        return fail_input(error, "%s needs %s (see 'swbench %s --help')", name, command->operands,
                          name);
    if (invocation->operand_count > command->max_operands)
        return fail_input(error, "unexpected argument '%.100s' (see 'swbench %s --help')",
                          invocation->operands[command->max_operands], name);
    return true;
}

/* getopt reorders the words and lists are split in place, but a result file quotes the line. */
static bool copy_words(struct command_line *line, int count, char **words, struct error *error)
{
    line->copy = allocate((size_t)count + 1, sizeof(char *), error);
    if (!line->copy)
        return false;
    for (int i = 0; i < count; i++) {
        line->copy[i] = allocate_text(error, "%s", words[i]);
        if (!line->copy[i])
            return false;
    }
    return true;
}

static void *copy_defaults(const void *defaults, size_t size, struct error *error)
{
    void *options = allocate(size, 1, error);
    return options && defaults ? memcpy(options, defaults, size) : options;
}

static bool set_defaults(struct invocation *invocation, const struct command *command,
                         struct error *error)
{
    struct workload_flags *flags = &invocation->workloads;
    if (command->workload)
        flags->names = (struct text_list){{command->workload->name}, 1};
    for (size_t i = 0; workloads[i]; i++)
        if (!(flags->own[i] =
                  copy_defaults(workloads[i]->defaults, workloads[i]->options_size, error)))
            return false;
    return (invocation->options = copy_defaults(command->defaults, command->options_size, error));
}

bool command_line_parse(struct command_line *line, const struct command *command, int argc,
                        char **argv, struct error *error)
{
    *line = (struct command_line){.invocation.words = argv};
    const bool ok = set_defaults(&line->invocation, command, error) &&
                    copy_words(line, argc - 1, argv + 1, error) &&
                    read_options(line, command, argc - 1, error) &&
                    (line->wants_help || check_operands(command, &line->invocation, error));
    if (!ok)
        command_line_free(line);
    return ok;
}

void command_line_free(struct command_line *line)
{
    for (char **word = line->copy; word && *word; word++)
        free(*word);
    free(line->copy);
    free(line->invocation.options);
    for (size_t i = 0; i < WORKLOADS_MAX; i++)
        free(line->invocation.workloads.own[i]);
    *line = (struct command_line){0};
}
