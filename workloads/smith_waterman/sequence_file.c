#include "workloads/smith_waterman/sequence_file.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

#include "support/basics.h"
#include "support/lines.h"
#include "support/memory.h"
#include "workloads/smith_waterman/census.h"

enum {
    TITLE_LINES_MAX = 1000, /* so that a large file of another format is refused at once */
    TITLE_WORD_MAX = 30,    /* a longer line of nothing but letters is a sequence, not a title */
    FORECAST_AFTER_BYTES = 1 << 22, /* of a file: less says too little about the rest */
    FASTA_WIDTH = 60,
};

/* What a byte of a sequence line is, when it is not a residue code. */
enum {
    BYTE_LAYOUT = 254,
    BYTE_INVALID = 255,
};

static const char blanks[] = " \t\f\v";

/* Position numbers, alignment gaps, chain breaks and the end-of-file mark of DOS. */
static const char layout[] = " \t\f\v0123456789-.~/\x1a";

struct reader {
    struct lines lines;
    struct sequence_set *set;
    const struct scoring *scoring;
    uint8_t codes[UCHAR_MAX + 1];
    struct census census;
    double memory_bytes;
};

static void fill_codes(uint8_t codes[UCHAR_MAX + 1], const struct scoring *scoring)
{
    memset(codes, BYTE_INVALID, UCHAR_MAX + 1);
    for (const char *byte = layout; *byte; byte++)
        codes[(uint8_t)*byte] = BYTE_LAYOUT;
    for (int letter = 'A'; letter <= 'Z'; letter++)
        codes[letter] = codes[letter - 'A' + 'a'] = scoring_code(scoring, (char)letter);
    codes['*'] = scoring_code(scoring, '*');
    codes['?'] = scoring_code(scoring, '?');
}

/* Two bytes, in text that was copied from a web page. */
static bool is_no_break_space(const char *text)
{
    return text[0] == '\xc2' && text[1] == '\xa0';
}

/* Moves to the next line that is not blank, and past its indent. */
static bool next_filled_line(struct lines *lines, struct error *error)
{
    while (lines_next(lines, error)) {
        if (!lines->text)
            return true;
        const size_t indent = strspn(lines->text, blanks);
        lines->text += indent;
        lines->length -= indent;
        if (lines->length > 0)
            return true;
    }
    return false;
}

/* The same, past comments too. */
static bool next_data_line(struct lines *lines, struct error *error)
{
    while (next_filled_line(lines, error))
        if (!lines->text || (lines->text[0] != ';' && lines->text[0] != '#'))
            return true;
    return false;
}

static bool check_title(const struct lines *lines, struct error *error)
{
    static const char *const tags[] = {"<!doctype", "<html", "<?xml", "<head", "<body", "<pre"};
    for (size_t i = 0; i < COUNT_OF(tags); i++)
        if (strcasestr(lines->text, tags[i]))
            return fail_input(error, "%s: this is a web page (HTML or XML), not FASTA or FASTQ",
                              lines->name);

    size_t letters = 0;
    while (isalpha((unsigned char)lines->text[letters]))
        letters++;
    if (letters > TITLE_WORD_MAX && letters == lines->length)
        return fail_at(lines, error, "a sequence without a header; FASTA needs a '>name' above it");
    return true;
}

/* Read as FASTA, the description on its next line would pass for residues. */
static bool check_not_pir(const struct lines *lines, struct error *error)
{
    static const char *const openings[] = {">P1;", ">F1;", ">DL;", ">DC;", ">RL;",
                                           ">RC;", ">N1;", ">N3;", ">XX;"};
    for (size_t i = 0; i < COUNT_OF(openings); i++)
        if (strncmp(lines->text, openings[i], strlen(openings[i])) == 0)
            return fail_at(lines, error, "this is a PIR (NBRF) file; convert it to FASTA");
    return true;
}

static bool find_first_header(struct lines *lines, struct error *error)
{
    for (int skipped = 0; skipped <= TITLE_LINES_MAX; skipped++) {
        if (!next_data_line(lines, error))
            return false;
        if (!lines->text && skipped == 0)
            return fail_input(error, "%s: the file is empty: it holds no sequences", lines->name);
        if (!lines->text)
            break;
        if (lines->text[0] == '>' || lines->text[0] == '@')
            return check_not_pir(lines, error);
        if (!check_title(lines, error))
            return false;
    }
    return fail_input(error, "%s: not FASTA or FASTQ: no header line that starts with '>' or '@'",
                      lines->name);
}

/* What is still unread is taken to be half as dense as what is read, so that no file that fits is
 * refused for the way it starts. */
static bool check_memory(const struct reader *reader, struct error *error)
{
    const struct sequence_set *set = reader->set;
    const struct source_progress progress = reader->lines.progress;
    double needed_bytes =
        (double)(set->residue_count + set->names_size + set->count * sizeof *set->entries);
    if (progress.done >= FORECAST_AFTER_BYTES)
        needed_bytes *= (1 + (double)progress.total / (double)progress.done) / 2;
    return needed_bytes <= reader->memory_bytes ||
           fail_input(error, "%s: its sequences need over %.1f GB of memory, of %.1f GB here",
                      reader->lines.name, needed_bytes / 1e9, reader->memory_bytes / 1e9);
}

static bool start_record(struct reader *reader, struct error *error)
{
    char *name = reader->lines.text + 1;
    name += strspn(name, blanks);
    /* NCBI joins several titles in one header with a control character. */
    size_t length = 0;
    while ((uint8_t)name[length] > ' ' && !is_no_break_space(name + length))
        length++;
    name[length] = '\0';

    char number[32];
    if (length == 0) {
        SET_TEXT(number, "unnamed_%zu", reader->set->count + 1);
        name = number;
    }
    if (sequence_set_add(reader->set, name, (struct sequence){0}, error))
        return check_memory(reader, error);
    lines_locate(&reader->lines, error);
    return false;
}

static bool refuse_byte(const struct lines *lines, uint8_t byte, struct error *error)
{
    if (byte == '>')
        return fail_at(lines, error, "'>' inside a sequence; a header must start a line");
    if (byte == '<')
        return fail_at(lines, error, "'<' inside a sequence; was the file saved as a web page?");
    if (byte > ' ' && byte <= '~')
        return fail_at(lines, error, "'%c' is not a residue letter", byte);
    return fail_at(lines, error, "byte 0x%02X is not a residue letter", byte);
}

/* Encodes the current line in place and appends it to the last record. */
static bool add_residues(struct reader *reader, struct error *error)
{
    struct lines *lines = &reader->lines;
    if (census_add(&reader->census, lines->text) &&
        !census_check(&reader->census, reader->scoring, lines->name, error))
        return false;

    uint8_t *bytes = (uint8_t *)lines->text;
    size_t count = 0;
    for (size_t i = 0, length = lines->length; i < length; i++) {
        const uint8_t code = reader->codes[bytes[i]];
        if (code < BYTE_LAYOUT)
            bytes[count++] = code;
        else if (is_no_break_space(lines->text + i))
            i++;
        else if (code == BYTE_INVALID)
            return refuse_byte(lines, bytes[i], error);
    }
    if (sequence_set_extend(reader->set, (struct sequence){bytes, count}, error))
        return check_memory(reader, error);
    lines_locate(lines, error);
    return false;
}

static bool read_fasta(struct reader *reader, struct error *error)
{
    struct lines *lines = &reader->lines;
    while (lines->text) {
        const bool ok =
            lines->text[0] == '>' ? start_record(reader, error) : add_residues(reader, error);
        if (!ok || !next_data_line(lines, error))
            return false;
    }
    return true;
}

static size_t count_visible(const struct lines *lines)
{
    size_t count = 0;
    for (size_t i = 0; i < lines->length; i++)
        count += (uint8_t)lines->text[i] > ' ';
    return count;
}

/* Qualities may start with any character, so only their count tells where they end. */
static bool skip_qualities(struct lines *lines, size_t expected, struct error *error)
{
    size_t count = 0;
    while (count < expected) {
        if (!next_filled_line(lines, error))
            return false;
        if (!lines->text)
            return fail_at(lines, error, "the last FASTQ record is cut off in its qualities");
        count += count_visible(lines);
    }
    return count == expected ||
           fail_at(lines, error, "the FASTQ record's qualities do not match its %zu letters",
                   expected);
}

static bool read_fastq_record(struct reader *reader, struct error *error)
{
    struct lines *lines = &reader->lines;
    if (lines->text[0] != '@')
        return fail_at(lines, error, "expected a FASTQ header, which starts with '@'");
    if (!start_record(reader, error))
        return false;

    for (size_t letters = 0; next_data_line(lines, error);) {
        if (!lines->text || lines->text[0] == '@')
            return fail_at(lines, error, "the FASTQ record is cut off before its '+' line");
        if (lines->text[0] == '+')
            return skip_qualities(lines, letters, error);
        letters += count_visible(lines);
        if (!add_residues(reader, error))
            return false;
    }
    return false;
}

static bool read_fastq(struct reader *reader, struct error *error)
{
    while (reader->lines.text)
        if (!read_fastq_record(reader, error) || !next_data_line(&reader->lines, error))
            return false;
    return true;
}

bool sequence_file_read(struct sequence_set *set, const char *path, const struct scoring *scoring,
                        struct error *error)
{
    struct reader reader = {
        .set = set, .scoring = scoring, .memory_bytes = (double)physical_memory_bytes()};
    struct lines *lines = &reader.lines;
    fill_codes(reader.codes, scoring);
    const bool ok =
        lines_open(lines, path, error) && find_first_header(lines, error) &&
        (lines->text[0] == '>' ? read_fasta(&reader, error) : read_fastq(&reader, error)) &&
        (set->residue_count > 0 ||
         fail_input(error, "%s: it has headers but no residues", lines->name)) &&
        census_check(&reader.census, scoring, lines->name, error);
    lines_close(lines);
    return ok;
}

void sequence_file_write(const struct sequence_set *set, FILE *file, const struct scoring *scoring)
{
    for (size_t index = 0; index < set->count && !ferror(file); index++) {
        const struct sequence sequence = sequence_at(set, index);
        fprintf(file, ">%s\n", sequence_name(set, index));
        for (size_t start = 0; start < sequence.length; start += FASTA_WIDTH) {
            const size_t count = MIN(FASTA_WIDTH, sequence.length - start);
            char line[FASTA_WIDTH + 1];
            for (size_t i = 0; i < count; i++)
                line[i] = scoring->letters[sequence.residues[start + i]];
            line[count] = '\n';
            fwrite(line, 1, count + 1, file);
        }
    }
}
