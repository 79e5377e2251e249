/* Where and how the results were made: machines, commands and drivers. */
#include <stdlib.h>
#include <string.h>

#include "harness/present/report/sections.h"
#include "support/basics.h"
#include "support/json.h"
#include "support/markup.h"
#include "support/memory.h"
#include "support/message.h"
#include "support/text_stream.h"

enum {
    DEVICES_NAMED = 16
};

/* The devices that a run measured. */
struct roll {
    const struct study_device *devices[DEVICES_NAMED];
    size_t count;
};

static void enrol(struct roll *roll, const struct study_device *device)
{
    for (size_t i = 0; i < roll->count; i++)
        if (roll->devices[i] == device)
            return;
    if (roll->count < DEVICES_NAMED)
        roll->devices[roll->count++] = device;
}

static void write_machine(struct document *document, const struct run *run, const struct roll *roll)
{
    char devices[4 * STUDY_NAME_SIZE] = "", machine[16];
    for (size_t i = 0; i < roll->count; i++)
        message_append(devices, sizeof devices, "; ", "%s", roll->devices[i]->name);
    SET_TEXT(machine, "%.8s", run_text(run->host, "machine_id"));
    table_text(document, devices);
    table_text(document, run_text(run->host, "name"));
    table_text(document, machine);
    table_text(document, run_text(run->host, "cpu"));
    table_count(document, json_number(run->host, "cores"));
    table_number(document, json_number(run->host, "memory_bytes") / (1 << 30));
    table_text(document, run_text(run->host, "os"));
}

/* Clouds give every host one name, so a row also has the machine's id and what was measured. */
static bool write_hosts(struct document *document, const struct study_input *input,
                        struct error *error)
{
    static const struct column columns[] = {
        {"Run", COLUMN_NUMBER},
        {"Devices measured", COLUMN_TEXT},
        {"Host", COLUMN_TEXT},
        {"Machine id", COLUMN_OPTIONAL},
        {"CPU", COLUMN_TEXT},
        {"Cores", COLUMN_NUMBER},
        {"Memory (GiB)", COLUMN_NUMBER},
        {"System", COLUMN_TEXT},
        {0},
    };
    const struct study *study = &input->study;
    const struct run *runs = input->results.runs;
    struct roll *rolls = allocate(input->results.run_count, sizeof *rolls, error);
    if (!rolls)
        return false;
    for (size_t i = 0; i < study->entry_count; i++)
        enrol(&rolls[study->entries[i].run - runs], study->entries[i].device);
    table_begin(document, columns);
    for (size_t i = 0; i < study->run_count; i++) {
        table_count(document, (double)i + 1);
        write_machine(document, study->runs[i], &rolls[study->runs[i] - runs]);
    }
    table_end(document);
    free(rolls);
    return true;
}

/* As a shell would take it, with the variables that steered it. The caller frees it. */
static char *quote_command(const struct run *run, struct error *error)
{
    const cJSON *variables = run->environment, *words = run->command;
    struct text_stream stream;
    if (!text_stream_open(&stream, error))
        return NULL;
    for (const cJSON *variable = variables ? variables->child : NULL; variable;
         variable = variable->next) {
        shell_write_word(stream.file, or_empty(variable->string));
        fputc('=', stream.file);
        shell_write_word(stream.file, or_empty(cJSON_GetStringValue(variable)));
        fputc(' ', stream.file);
    }
    for (const cJSON *word = words ? words->child : NULL; word; word = word->next) {
        fputs(word == words->child ? "" : " ", stream.file);
        shell_write_word(stream.file, or_empty(cJSON_GetStringValue(word)));
    }
    return text_stream_finish(&stream, error);
}

static bool write_command(struct document *document, const struct run *run, struct error *error)
{
    char *command = quote_command(run, error);
    if (!command)
        return false;
    char build[512] = "";
    SET_TEXT(build, "%s", run_text(run->build, "version"));
    if (*run_text(run->build, "commit"))
        message_append(build, sizeof build, ", ", "%.12s", run_text(run->build, "commit"));
    if (*run_text(run->build, "compiler"))
        message_append(build, sizeof build, ", ", "%s", run_text(run->build, "compiler"));
    table_text(document, run->started);
    table_text(document, run->label);
    table_text(document, run->revision);
    table_text(document, build);
    table_text(document, command);
    free(command);
    return true;
}

static bool write_commands(struct document *document, const struct study *study,
                           struct error *error)
{
    static const struct column columns[] = {
        {"Run", COLUMN_NUMBER},
        {"Started", COLUMN_TEXT},
        {"Label", COLUMN_OPTIONAL},
        {"Revision", COLUMN_OPTIONAL},
        {"swbench", COLUMN_TEXT},
        {"Command", COLUMN_CODE},
        {0},
    };
    bool ok = true;
    table_begin(document, columns);
    for (size_t i = 0; i < study->run_count && ok; i++) {
        table_count(document, (double)i + 1);
        ok = write_command(document, study->runs[i], error);
    }
    table_end(document);
    return ok;
}

static void write_drivers(struct document *document, const struct study *study)
{
    static const struct column columns[] = {
        {"Device", COLUMN_TEXT}, {"Backend", COLUMN_TEXT}, {"Listed as", COLUMN_TEXT},
        {"Driver", COLUMN_TEXT}, {"API", COLUMN_TEXT},     {0},
    };
    table_begin(document, columns);
    for (size_t i = 0; i < study->implementation_count; i++) {
        const struct implementation *implementation = &study->implementations[i];
        table_text(document, implementation->device->name);
        table_text(document, implementation->label);
        table_text(document, implementation->driver->name);
        table_text(document, implementation->driver->driver);
        table_text(document, implementation->driver->api);
    }
    table_end(document);
}

bool write_machines(struct document *document, const struct study_input *input, struct error *error)
{
    document_heading(document, 2, "Machines");
    if (!write_hosts(document, input, error))
        return false;
    document_heading(document, 3, "Commands");
    if (!write_commands(document, &input->study, error))
        return false;
    document_heading(document, 3, "Drivers");
    write_drivers(document, &input->study);
    return true;
}
