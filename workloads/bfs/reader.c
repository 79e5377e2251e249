#include "workloads/bfs/reader.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "support/basics.h"
#include "support/memory.h"

enum {
    SAFE_DIGITS = 18,        /* so many cannot overflow */
    FORECAST_ARCS = 1 << 22, /* how often a growing list is checked against the limits */
    SHOWN_FIELD_LENGTH = 40,
};

/* Up to here, a double holds every whole number. */
static const double EXACT_REAL_MAX = 1ULL << 53;

static const char *skip_blanks(const char *text, char separator)
{
    while (*text == ' ' || (*text == '\t' && separator != '\t'))
        text++;
    return text;
}

bool reader_next_line(struct reader *reader, struct error *error)
{
    if (!lines_next(&reader->lines, error))
        return false;
    reader->rest = reader->lines.text ? skip_blanks(reader->lines.text, reader->separator) : NULL;
    return true;
}

bool is_spreadsheet_error(const char *text)
{
    const char end = text[1 + strspn(text + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0")];
    return strncmp(text, "#N/A", 4) == 0 ||
           (isupper((unsigned char)text[1]) && (end == '!' || end == '?'));
}

/* A spreadsheet's empty row is all separators. */
static bool is_at_row(const struct reader *reader)
{
    const char *text = reader->rest;
    while (*text && (*text == reader->separator || *text == '\t' || *text == ' '))
        text++;
    return *text && !reader_is_at_comment(reader);
}

bool reader_next_row(struct reader *reader, struct error *error)
{
    while (reader_next_line(reader, error))
        if (!reader->rest || is_at_row(reader))
            return true;
    return false;
}

static bool ends_field(char letter, char separator)
{
    return letter == separator || !letter || (!separator && (letter == ' ' || letter == '\t'));
}

static void move_past_field(struct reader *reader, const char *end)
{
    reader->rest = skip_blanks(end + (*end != '\0'), reader->separator);
}

struct field reader_field(struct reader *reader)
{
    const char *text = reader->rest, *closing = *text == '"' ? strchr(text + 1, '"') : NULL;
    const char *end = closing ? closing : text;
    while (!ends_field(*end, reader->separator))
        end++;
    move_past_field(reader, end);
    while (end > text && isblank((unsigned char)end[-1]))
        end--;
    return closing && end == closing + 1 ? (struct field){text + 1, (size_t)(closing - text - 1)}
                                         : (struct field){text, (size_t)(end - text)};
}

bool field_is(struct field field, const char *word)
{
    return field.length == strlen(word) && strncasecmp(field.text, word, field.length) == 0;
}

/* Whether a whole number that is written as a real one may stand for another: 1.000 for a thousand,
 * or a spreadsheet's 1.23457E+11 for any that rounds to it. R's 1e+05 is exact. */
static bool is_doubtful(struct field field, uint64_t number)
{
    const size_t mantissa = strspn(field.text, "0123456789.");
    if (mantissa >= field.length)
        return field.length >= 4 && field.text[field.length - 4] == '.';
    return mantissa > 3 && mantissa <= (size_t)snprintf(NULL, 0, "%" PRIu64, number);
}

/* NumPy writes 7 as 7.000000000000000000e+00, and pandas as 7.0. */
static bool parse_number(struct field field, uint64_t *number)
{
    char *end;
    if (strspn(field.text, "0123456789.eE+") < field.length)
        return false;
    *number = strtoull(field.text, &end, 10);
    if (end == field.text + field.length)
        return *number <= INT64_MAX;

    const double real = strtod(field.text, &end);
    if (end != field.text + field.length || real >= EXACT_REAL_MAX)
        return false;
    *number = (uint64_t)real;
    return (double)*number == real && !is_doubtful(field, *number);
}

bool reader_number(struct reader *reader, const char *what, uint64_t *number, struct error *error)
{
    /* Reading a large file is mostly this loop. */
    const char *text = reader->rest;
    uint64_t value = 0;
    size_t length = 0;
    for (; length < SAFE_DIGITS && text[length] >= '0' && text[length] <= '9'; length++)
        value = 10 * value + (uint64_t)(text[length] - '0');
    if (length > 0 && ends_field(text[length], reader->separator)) {
        move_past_field(reader, text + length);
        *number = value;
        return true;
    }

    const struct field field = reader_field(reader);
    if (field.length == 0)
        return fail_at(&reader->lines, error, "%s is missing", what);
    return parse_number(field, number) ||
           fail_at(&reader->lines, error,
                   "%s must be a whole number from 0 to 2^63 - 1, in plain digits, not '%.*s'",
                   what, (int)MIN(field.length, SHOWN_FIELD_LENGTH), field.text);
}

static bool check_size(const struct reader *reader, uint64_t vertex_count, uint64_t listed_arcs,
                       struct error *error)
{
    if (graph_check_size(vertex_count, listed_arcs, reader->list->pairing, error))
        return true;
    lines_locate(&reader->lines, error);
    return false;
}

bool reader_set_size(struct reader *reader, uint64_t vertex_count, uint64_t listed_arcs,
                     struct error *error)
{
    if (vertex_count == 0)
        return fail_at(&reader->lines, error, "the graph has no vertices");
    reader->list->vertex_count = (uint32_t)vertex_count;
    return check_size(reader, vertex_count, listed_arcs, error);
}

bool reader_vertex(struct reader *reader, uint32_t *vertex, struct error *error)
{
    const uint64_t first = reader->list->numbering.first, count = reader->list->vertex_count;
    uint64_t number;
    if (!reader_number(reader, "a vertex", &number, error))
        return false;
    *vertex = (uint32_t)(number - first);
    return number - first < count ||
           fail_at(&reader->lines, error,
                   "vertex %" PRIu64 " is out of range; the header allows %" PRIu64 " to %" PRIu64,
                   number, first, first + count - 1);
}

bool reader_take_arc(struct reader *reader, uint64_t expected, bool is_weighted,
                     struct error *error)
{
    struct arc arc;
    if (reader->list->count == expected)
        return fail_at(&reader->lines, error, "more arcs than the %" PRIu64 " of the header",
                       expected);
    if (!reader_vertex(reader, &arc.from, error) || !reader_vertex(reader, &arc.to, error))
        return false;
    if (is_weighted && !reader_has_field(reader))
        return fail_at(&reader->lines, error, "the weight is missing; is the file cut off?");
    return reader_add_arc(reader, arc, error);
}

bool reader_check_all_taken(const struct reader *reader, uint64_t expected, struct error *error)
{
    return reader->list->count == expected ||
           fail_at(&reader->lines, error,
                   "the file ends after %zu of the header's %" PRIu64 " arcs; is it cut off?",
                   reader->list->count, expected);
}

bool reader_add_arc(struct reader *reader, struct arc arc, struct error *error)
{
    struct arc_list *list = reader->list;
    const size_t count = list->count + 1;
    if ((count % FORECAST_ARCS == 0 && !check_size(reader, list->vertex_count, count, error)) ||
        (count > list->capacity &&
         !reserve(&list->arcs, &list->capacity, count, sizeof arc, error)))
        return false;
    list->arcs[list->count++] = arc;
    return true;
}
