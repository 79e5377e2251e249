#include "workloads/smith_waterman/matrix_file.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/basics.h"

enum {
    WORDS_MAX = 64,
    LINES_MAX = 10000, /* so that a database given as the matrix is refused at once */
};

/* Commas, semicolons and quotes are what a spreadsheet adds. */
static const char separators[] = " \t,;\"";

struct words {
    const char *at[WORDS_MAX];
    int count;
};

/* The last line so far that may list the columns. The first row decides. */
struct heading {
    char letters[WORDS_MAX + 1];
    bool has_label; /* in the corner, as in "base,A,C,G,T"; or it is a title that ends in letters */
};

/* What a table gains in a paper or on a web page: minus signs, en dashes and no-break spaces. */
static void make_plain(char *line)
{
    static const char *const plain[][2] = {{"\u2212", "  -"}, {"\u2013", "  -"}, {"\u00a0", "  "}};
    for (size_t i = 0; i < COUNT_OF(plain); i++)
        for (char *found = line; (found = strstr(found, plain[i][0]));)
            memcpy(found, plain[i][1], strlen(plain[i][1]));
}

static struct words split(char *line)
{
    struct words words = {0};
    line[strcspn(line, "#")] = '\0';
    make_plain(line);
    char *rest;
    for (char *word = strtok_r(line, separators, &rest); word && words.count < WORDS_MAX;
         word = strtok_r(NULL, separators, &rest))
        words.at[words.count++] = word;
    return words;
}

/* The upper-case residue letter that a word is, or 0. */
static char letter_of(const char *word)
{
    const char letter = (char)toupper((unsigned char)word[0]);
    const bool is_residue = (letter >= 'A' && letter <= 'Z') || letter == '*';
    return is_residue && word[1] == '\0' ? letter : '\0';
}

/* Keeps the letters that the line ends in, if there are several. */
static bool read_heading(struct heading *heading, const struct words *words)
{
    int first = words->count;
    while (first > 0 && letter_of(words->at[first - 1]))
        first--;
    if (words->count - first < 2)
        return false;
    *heading = (struct heading){.has_label = first > 0};
    for (int i = first; i < words->count; i++)
        heading->letters[i - first] = letter_of(words->at[i]);
    return true;
}

static bool starts_as_row(const struct words *words)
{
    return letter_of(words->at[0]) || strchr("+-0123456789", words->at[0][0]);
}

/* Position-specific matrices have rows that start with a position and the letter found there. */
static bool is_position_row(const struct words *words)
{
    return words->count > 5 && isdigit((unsigned char)words->at[0][0]) && letter_of(words->at[1]);
}

/* A corner may be one letter too, as R's "X" is. Every labelled row is then one score short. */
static const char *columns_above(const struct heading *heading, const struct words *row)
{
    const char *letters = heading->letters;
    const char label = letter_of(row->at[0]);
    const bool has_corner = !heading->has_label && label && strchr(letters + 1, label) &&
                            (size_t)row->count == strlen(letters);
    return letters + has_corner;
}

static bool set_columns(struct scoring *table, const char *letters, struct error *error)
{
    for (; *letters; letters++) {
        if (strchr(table->letters, *letters))
            return fail_input(error,
                              "column %c appears twice; only a square table is supported, not a "
                              "position-specific matrix",
                              *letters);
        table->letters[table->letter_count++] = *letters;
    }
    return true;
}

/* As a real number, since numpy and spreadsheets write 5 as 5.0 or 5.0e+00. */
static bool read_score(const char *word, int32_t *score, struct error *error)
{
    char *end;
    const double value = strtod(word, &end);
    if (*end || word[strspn(word, "+-0123456789.eE")])
        return fail_input(error, "'%.20s' is not a whole number", word);
    if (value != floor(value))
        return fail_input(error,
                          "%.30s is a decimal score; scale the matrix and the gap costs to whole "
                          "numbers",
                          word);
    if (fabs(value) > SCORING_COST_MAX)
        return fail_input(error, "the score %.30s is past the limit of %d either way", word,
                          SCORING_COST_MAX);
    *score = (int32_t)value;
    return true;
}

/* `seen` holds the letters of the rows read so far. */
static bool read_row(struct scoring *table, const struct words *words, char *seen,
                     struct error *error)
{
    const size_t rows_read = strlen(seen);
    if (rows_read == (size_t)table->letter_count)
        return fail_input(error, "more rows than the %zu columns; the table must be square",
                          rows_read);

    const char label = letter_of(words->at[0]);
    const char *letter = label ? strchr(table->letters, label) : &table->letters[rows_read];
    if (!letter)
        return fail_input(error, "row %c has no column", label);
    if (strchr(seen, *letter))
        return fail_input(error, "row %c appears twice", *letter);
    seen[rows_read] = *letter;

    const int first = label ? 1 : 0, count = words->count - first;
    int32_t *row = table->matrix[letter - table->letters];
    for (int column = 0; column < count && column < table->letter_count; column++)
        if (!read_score(words->at[first + column], &row[column], error))
            return false;
    if (count != table->letter_count)
        return fail_input(error, "row %c has %d scores for %d columns", *letter, count,
                          table->letter_count);
    return true;
}

static bool read_line(struct scoring *table, struct heading *heading, char *line, char *seen,
                      struct error *error)
{
    const struct words words = split(line);
    if (words.count == 0)
        return true;
    if (is_position_row(&words))
        return fail_input(error, "this is a position-specific matrix; only a square table of "
                                 "letter against letter is supported");
    if (table->letter_count > 0)
        return read_row(table, &words, seen, error);

    /* Anything else above the first row is a title. */
    if (read_heading(heading, &words) || !heading->letters[0] ||
        (heading->has_label && !starts_as_row(&words)))
        return true;
    return set_columns(table, columns_above(heading, &words), error) &&
           read_row(table, &words, seen, error);
}

bool matrix_file_read(struct scoring *table, struct lines *lines, struct error *error)
{
    *table = (struct scoring){0};
    struct heading heading = {0};
    char seen[LETTERS_MAX + 1] = "";
    while (lines->number < LINES_MAX) {
        if (!lines_next(lines, error))
            return false;
        if (!lines->text)
            break;
        if (!read_line(table, &heading, lines->text, seen, error)) {
            lines_locate(lines, error);
            return false;
        }
    }
    if (table->letter_count == 0)
        return fail_input(error,
                          "%s: not a scoring matrix: it needs a line of the columns' letters, and "
                          "a row of scores for each",
                          lines->name);
    const char missing = table->letters[strspn(table->letters, seen)];
    return !missing || fail_input(error, "%s: the matrix has no row for %c", lines->name, missing);
}
