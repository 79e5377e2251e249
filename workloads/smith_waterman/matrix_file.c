#include "workloads/smith_waterman/matrix_file.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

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

static struct words split(char *line)
{
    struct words words = {0};
    line[strcspn(line, "#")] = '\0';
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

static bool is_header(const struct words *words)
{
    for (int i = 0; i < words->count; i++)
        if (!letter_of(words->at[i]))
            return false;
    return words->count >= 2;
}

/* Position-specific matrices have rows that start with a position and the letter found there. */
static bool is_position_row(const struct words *words)
{
    return words->count > 5 && isdigit((unsigned char)words->at[0][0]) && letter_of(words->at[1]);
}

static bool read_header(struct scoring *table, const struct words *words, struct error *error)
{
    for (int i = 0; i < words->count; i++) {
        const char letter = letter_of(words->at[i]);
        if (strchr(table->letters, letter))
            return fail_input(error,
                              "column %c appears twice; only a square table is supported, not a "
                              "position-specific matrix",
                              letter);
        table->letters[table->letter_count++] = letter;
    }
    return true;
}

static bool read_score(const char *word, int32_t *score, struct error *error)
{
    char *end;
    const long value = strtol(word, &end, 10);
    if (*end == '.' && end[1 + strspn(end + 1, "0")] != '\0')
        return fail_input(error,
                          "%.20s is a decimal score; scale the matrix and the gap costs to whole "
                          "numbers",
                          word);
    if (end == word || (*end != '\0' && *end != '.'))
        return fail_input(error, "'%.20s' is not a whole number", word);
    if (value < -SCORING_COST_MAX || value > SCORING_COST_MAX)
        return fail_input(error, "the score %.20s is past the limit of %d either way", word,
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

static bool read_line(struct scoring *table, char *line, char *seen, struct error *error)
{
    const struct words words = split(line);
    if (is_position_row(&words))
        return fail_input(error, "this is a position-specific matrix; only a square table of "
                                 "letter against letter is supported");
    if (table->letter_count == 0) /* anything else above the letters is a title */
        return !is_header(&words) || read_header(table, &words, error);
    return words.count == 0 || read_row(table, &words, seen, error);
}

bool matrix_file_read(struct scoring *table, struct lines *lines, struct error *error)
{
    *table = (struct scoring){0};
    char seen[LETTERS_MAX + 1] = "";
    while (lines->number < LINES_MAX) {
        if (!lines_next(lines, error))
            return false;
        if (!lines->text)
            break;
        if (!read_line(table, lines->text, seen, error)) {
            lines_locate(lines, error);
            return false;
        }
    }
    if (table->letter_count == 0)
        return fail_input(error, "%s: not a scoring matrix: no line lists the columns' letters",
                          lines->name);
    const char missing = table->letters[strspn(table->letters, seen)];
    return !missing || fail_input(error, "%s: the matrix has no row for %c", lines->name, missing);
}
