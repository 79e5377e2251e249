#include "workloads/smith_waterman/lookalikes.h"

#include <string.h>

#include "support/basics.h"

enum {
    WORD_MAX = 30,     /* a longer run of letters is a sequence, whatever else it may look like */
    BLOCK_LENGTH = 10, /* GenBank, EMBL and UniProt part residues into blocks */
};

#define LOWER_CASE "abcdefghijklmnopqrstuvwxyz"
#define LETTERS LOWER_CASE "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

static bool is_capitalized(const char *word, size_t length)
{
    return length > 1 && length <= WORD_MAX && word[0] >= 'A' && word[0] <= 'Z' &&
           strspn(word + 1, LOWER_CASE) == length - 1;
}

/* One run of letters, or blocks of them between position numbers. Prose is neither. */
static bool may_be_residues(const char *line)
{
    static const char between[] = " \t0123456789\xc2\xa0";
    if (!strpbrk(line, LETTERS))
        return false;
    for (line += strspn(line, between);;) {
        const size_t length = strspn(line, LETTERS "*?-.~/");
        if (is_capitalized(line, length))
            return false;
        line += length;
        line += strspn(line, between);
        if (!*line || length != BLOCK_LENGTH)
            return !*line;
    }
}

bool title_add(struct title *title, const struct lines *lines, struct error *error)
{
    static const char *const tags[] = {"<!doctype", "<html", "<?xml", "<head", "<body", "<pre"};
    const char *text = lines->text;
    for (size_t i = 0; i < COUNT_OF(tags); i++)
        if (strcasestr(text, tags[i]))
            return fail_input(error, "%s: this is a web page (HTML or XML), not FASTA or FASTQ",
                              lines->name);
    if (lines->length > WORD_MAX && strspn(text, LETTERS) == lines->length)
        return fail_at(lines, error, "a sequence without a header; FASTA needs a '>name' above it");

    /* A first line such as "PROTEINS" or "set2.fa" holds what a sequence rarely does. */
    const bool is_first = title->line_count++ == 0;
    const bool is_name =
        is_first && lines->length <= WORD_MAX && strpbrk(text, "BJOUZbjouz.0123456789");
    if (is_first)
        title->first_line = lines->number;
    if (!title->suspect_line && !is_name && may_be_residues(text)) {
        title->suspect_line = lines->number;
        SET_TEXT(title->suspect, "%s", text);
    }
    return true;
}

bool title_check(const struct title *title, const char *file_name, struct error *error)
{
    return !title->suspect_line ||
           fail_input(error,
                      "%s:%zu: '%s' may belong to a sequence without a header; start a header with "
                      "'>', and a title with '#'",
                      file_name, title->suspect_line, title->suspect);
}

struct pir_signs pir_start(const struct lines *lines)
{
    static const char openings[][5] = {">P1;", ">F1;", ">DL;", ">DC;", ">RL;",
                                       ">RC;", ">N1;", ">N3;", ">XX;"};
    for (size_t i = 0; lines->length >= 4 && i < COUNT_OF(openings); i++)
        if (memcmp(lines->text, openings[i], 4) == 0)
            return (struct pir_signs){lines->number, .has_annotation = strchr(lines->text, '=')};
    return (struct pir_signs){0};
}

static bool refuse_pir(const struct pir_signs *signs, const char *file_name, struct error *error)
{
    return fail_input(error, "%s:%zu: this is a PIR (NBRF) file; convert it to FASTA", file_name,
                      signs->header_line);
}

bool pir_add(struct pir_signs *signs, const struct lines *lines, struct error *error)
{
    if (!signs->header_line)
        return true;
    if (lines->number == signs->header_line + 1) {
        signs->has_long_first_line = lines->length > WORD_MAX;
        return may_be_residues(lines->text) || refuse_pir(signs, lines->name, error);
    }
    signs->ends_in_star = strchr(lines->text, '*');
    return true;
}

/* A description may also be blank, or one word. An annotation, as in ";size=7", is FASTA's. */
bool pir_check(const struct pir_signs *signs, const char *file_name, struct error *error)
{
    return !signs->ends_in_star || signs->has_long_first_line || signs->has_annotation ||
           refuse_pir(signs, file_name, error);
}
