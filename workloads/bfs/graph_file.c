/* Tells the formats apart. */
#include "workloads/bfs/graph_file.h"

#include <string.h>

#include "support/message.h"
#include "workloads/bfs/reader.h"

enum format {
    FORMAT_RODINIA,
    FORMAT_MATRIX_MARKET,
    FORMAT_DIMACS,
    FORMAT_METIS,
    FORMAT_EDGES,
    FORMAT_COUNT
};

const char *const graph_format_names[FORMAT_COUNT + 1] = {"rodinia", "mtx", "dimacs", "metis",
                                                          "edges"};

static const struct {
    bool (*read)(struct reader *reader, struct error *error);
    const char *extensions[8];
} formats[FORMAT_COUNT] = {
    [FORMAT_RODINIA] = {.read = read_rodinia},
    [FORMAT_MATRIX_MARKET] = {read_matrix_market, {".mtx", ".mm"}},
    [FORMAT_DIMACS] = {read_dimacs, {".gr"}},
    [FORMAT_METIS] = {read_metis, {".graph", ".mgraph", ".metis"}},
    [FORMAT_EDGES] = {read_edge_list, {".el", ".wel", ".edges", ".edgelist", ".csv", ".tsv"}},
};

static bool has_extension(const char *path, const char *extension)
{
    const char *found = NULL;
    for (const char *next = path; (next = strcasestr(next, extension)); next++)
        found = next + strlen(extension);
    return found && (!*found || strcasecmp(found, ".gz") == 0);
}

/* From the first line that is no comment. FORMAT_COUNT if neither that nor the name tells. */
static enum format recognize(struct reader reader, const char *path)
{
    if (is_matrix_market_banner(reader.rest))
        return FORMAT_MATRIX_MARKET;
    const struct field first = reader_field(&reader);
    if (field_is(first, "c") || field_is(first, "p"))
        return FORMAT_DIMACS;
    if (strspn(first.text, "0123456789") == first.length && !reader_has_field(&reader))
        return FORMAT_RODINIA;
    for (enum format format = 0; format < FORMAT_COUNT; format++)
        for (const char *const *extension = formats[format].extensions; *extension; extension++)
            if (has_extension(path, *extension))
                return format;
    return FORMAT_COUNT;
}

static enum format format_named(const char *name)
{
    enum format format = 0;
    while (format < FORMAT_EDGES && strcmp(graph_format_names[format], name) != 0)
        format++;
    return format;
}

static bool skip_preamble(struct reader *reader, struct error *error)
{
    while (reader_next_line(reader, error)) {
        if (!reader->rest)
            return fail_input(error, "%s: the file holds no graph", reader->lines.name);
        if (is_matrix_market_banner(reader->rest) ||
            (reader_has_field(reader) && !reader_is_at_comment(reader)))
            return true;
        note_snap_comment(reader);
    }
    return false;
}

static bool read_graph(struct reader *reader, const char *path, struct error *error)
{
    const char *given = reader->reading.format;
    enum format format = given ? format_named(given) : recognize(*reader, path);
    reader->may_be_metis = format == FORMAT_COUNT;
    reader->is_from_gap = has_extension(path, ".el") || has_extension(path, ".wel");
    if (format == FORMAT_COUNT)
        format = FORMAT_EDGES;
    if (formats[format].read(reader, error))
        return true;
    if (!given && format != FORMAT_MATRIX_MARKET && format != FORMAT_DIMACS)
        message_append(error->message, sizeof error->message, " ",
                       "(read as %s; --graph-format names another format)",
                       graph_format_names[format]);
    return false;
}

bool graph_file_read(struct arc_list *list, const char *path, struct graph_reading reading,
                     struct error *error)
{
    struct reader reader = {.list = list, .reading = reading};
    list->pairing = reading.is_undirected ? PAIRING_IMPLIED : PAIRING_NONE;
    const bool ok = lines_open(&reader.lines, path, error) && skip_preamble(&reader, error) &&
                    read_graph(&reader, path, error);
    lines_close(&reader.lines);
    return ok;
}
