#include "workloads/smith_waterman/sequence_file.h"

#include <limits.h>
#include <string.h>

#include "support/basics.h"
#include "support/lines.h"
#include "support/memory.h"
#include "support/memory_limit.h"
#include "support/terminal.h"
#include "workloads/smith_waterman/census.h"
#include "workloads/smith_waterman/lookalikes.h"

enum {
    TITLE_LINES_MAX = 1000,         /* so that a large file of another format is refused at once */
    FORECAST_AFTER_BYTES = 1 << 22, /* of a file: less says too little about the rest */
    CHECK_EVERY_BYTES = 1 << 16,
    FASTA_WIDTH = 60,
};

/* What a byte of a sequence line is, when it is not a residue code. */
enum {
    BYTE_DOUBTFUL_DOT = 253,
    BYTE_LAYOUT = 254,
    BYTE_INVALID = 255,
};

static const char blanks[] = " \t\f\v";

/* Position numbers, alignment gaps, chain breaks and the end-of-file mark of DOS. */
static const char layout[] = " \t\f\v0123456789-~/\x1a";

struct reader {
    struct lines lines;
    struct sequence_set *set;
    const struct scoring *scoring;
    struct reading reading;
    uint8_t codes[UCHAR_MAX + 1];
    struct title title;
    struct census census;
    size_t first_dot_line;
    double earlier_files_bytes, checked_bytes;
    struct memory_limit memory;
};

static void fill_codes(uint8_t codes[UCHAR_MAX + 1], const struct scoring *scoring, enum dots dots)
{
    memset(codes, BYTE_INVALID, UCHAR_MAX + 1);
    for (const char *byte = layout; *byte; byte++)
        codes[(uint8_t)*byte] = BYTE_LAYOUT;
    for (int letter = 'A'; letter <= 'Z'; letter++)
        codes[letter] = codes[letter - 'A' + 'a'] = scoring_code(scoring, (char)letter);
    codes['*'] = scoring_code(scoring, '*');
    codes['?'] = scoring_code(scoring, '?');
    const uint8_t dot_codes[] = {[DOTS_UNSAID] = BYTE_DOUBTFUL_DOT,
                                 [DOTS_GAP] = BYTE_LAYOUT,
                                 [DOTS_STOP] = codes['*'],
                                 [DOTS_UNKNOWN] = codes['?']};
    codes['.'] = dot_codes[dots];
}

/* Two bytes, in text that was copied from a web page. */
static bool is_no_break_space(const char *text)
{
    return text[0] == '\xc2' && text[1] == '\xa0';
}

static bool is_visible(char byte)
{
    return byte > ' ' && byte <= '~';
}

static size_t count_blanks(const char *text)
{
    if (is_visible(text[0]))
        return 0;
    size_t count = strspn(text, blanks);
    while (is_no_break_space(text + count))
        count += 2 + strspn(text + count + 2, blanks);
    return count;
}

/* Moves to the next line that is not blank, and past its indent. */
static bool next_filled_line(struct lines *lines, struct error *error)
{
    while (lines_next(lines, error)) {
        if (!lines->text)
            return true;
        const size_t indent = count_blanks(lines->text);
        lines->text += indent;
        lines->length -= indent;
        if (lines->length > 0)
            return true;
    }
    return false;
}

/* As BLAST has them. */
static bool is_comment(const char *line)
{
    return line[0] == ';' || line[0] == '#' || line[0] == '!';
}

/* Moves to the next line that is neither blank nor a comment. */
static bool next_data_line(struct lines *lines, struct error *error)
{
    while (next_filled_line(lines, error))
        if (!lines->text || !is_comment(lines->text))
            return true;
    return false;
}

static bool is_header(const char *line)
{
    return line[0] == '>' || line[0] == '@';
}

static bool find_first_header(struct reader *reader, struct error *error)
{
    struct lines *lines = &reader->lines;
    while (reader->title.line_count <= TITLE_LINES_MAX) {
        if (!next_data_line(lines, error))
            return false;
        if (!lines->text && reader->title.line_count == 0)
            return fail_input(error, "%s: the file is empty: it holds no sequences", lines->name);
        if (!lines->text)
            break;
        if (is_header(lines->text))
            return title_check(&reader->title, lines->name, error);
        if (!title_add(&reader->title, lines, error))
            return false;
    }
    return fail_input(error, "%s: not FASTA or FASTQ: no header line that starts with '>' or '@'",
                      lines->name);
}

static double bytes_of(const struct sequence_set *set)
{
    return (double)(set->residue_count + set->names_size + set->count * sizeof *set->entries);
}

static double bytes_held(const struct reader *reader)
{
    const struct sequence_set *qualities = reader->reading.qualities;
    return bytes_of(reader->set) + (qualities ? bytes_of(qualities) : 0);
}

/* What is still unread is taken to be half as dense as what is read, so that no file that fits is
 * refused for the way it starts. */
static bool check_memory(struct reader *reader, struct error *error)
{
    if (bytes_held(reader) < reader->checked_bytes + CHECK_EVERY_BYTES)
        return true;
    reader->checked_bytes = bytes_held(reader);
    const struct source_progress progress = reader->lines.progress;
    double needed_bytes = bytes_held(reader);
    if (progress.done >= FORECAST_AFTER_BYTES)
        needed_bytes += (needed_bytes - reader->earlier_files_bytes) *
                        ((double)progress.total / (double)progress.done - 1) / 2;
    return needed_bytes <= reader->memory.bytes ||
           fail_input(error, "%s: its sequences need over %.1f GB of memory, of %.1f GB %s",
                      reader->lines.name, needed_bytes / 1e9, reader->memory.bytes / 1e9,
                      reader->memory.source);
}

static bool check_alphabet(const struct reader *reader, struct error *error)
{
    return reader->reading.alphabet != ALPHABET_UNSAID ||
           census_check(&reader->census, reader->scoring, reader->lines.name, error);
}

static bool start_record(struct reader *reader, struct error *error)
{
    char *name = reader->lines.text + 1;
    name += count_blanks(name);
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
    if (is_visible((char)byte))
        return fail_at(lines, error, "'%c' is not a residue letter", byte);
    return fail_at(lines, error, "byte 0x%02X is not a residue letter", byte);
}

/* In place, up to the first byte that is no letter. Returns how many. */
static size_t encode_letters(const uint8_t *codes, uint8_t *bytes, size_t length)
{
#pragma GCC unroll 4
    for (size_t i = 0; i < length; i++) {
        const uint8_t code = codes[bytes[i]];
        if (code >= BYTE_DOUBTFUL_DOT)
            return i;
        bytes[i] = code;
    }
    return length;
}

/* Encodes the current line in place and appends it to the last record. */
static bool add_residues(struct reader *reader, struct error *error)
{
    struct lines *lines = &reader->lines;
    if (census_add(&reader->census, lines->text) && !check_alphabet(reader, error))
        return false;

    uint8_t *bytes = (uint8_t *)lines->text;
    size_t count = encode_letters(reader->codes, bytes, lines->length);
    for (size_t i = count, length = lines->length; i < length; i++) {
        const uint8_t code = reader->codes[bytes[i]];
        if (code < BYTE_DOUBTFUL_DOT)
            bytes[count++] = code;
        else if (code == BYTE_DOUBTFUL_DOT && reader->first_dot_line == 0)
            reader->first_dot_line = lines->number;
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

/* As for FASTQ, this goes from a record's header to the first line after the record. */
static bool read_fasta_record(struct reader *reader, struct error *error)
{
    struct lines *lines = &reader->lines;
    struct pir_signs pir = pir_start(lines);
    if (!start_record(reader, error))
        return false;
    while (next_data_line(lines, error)) {
        if (!lines->text || is_header(lines->text))
            return pir_check(&pir, lines->name, error);
        if (!pir_add(&pir, lines, error) || !add_residues(reader, error))
            return false;
    }
    return false;
}

static size_t count_visible(const struct lines *lines)
{
    size_t count = 0;
    for (size_t i = 0; i < lines->length; i++)
        count += is_visible(lines->text[i]);
    return count;
}

/* Appends the current line, which it packs in place, to the last record's qualities. */
static bool keep_qualities(struct reader *reader, struct error *error)
{
    struct sequence_set *qualities = reader->reading.qualities;
    while (qualities->count < reader->set->count)
        if (!sequence_set_add(qualities, "", (struct sequence){0}, error))
            return false;
    char *text = reader->lines.text;
    size_t count = 0;
    for (size_t i = 0; i < reader->lines.length; i++)
        if (is_visible(text[i]))
            text[count++] = text[i];
    return sequence_set_extend(qualities, (struct sequence){(uint8_t *)text, count}, error);
}

/* Qualities may start with any character, so only their count tells where they end. */
static bool read_qualities(struct reader *reader, size_t expected, struct error *error)
{
    struct lines *lines = &reader->lines;
    for (size_t count = 0; count < expected;) {
        if (!next_filled_line(lines, error))
            return false;
        if (!lines->text)
            return fail_at(lines, error, "the last FASTQ record is cut off in its qualities");
        if ((count += count_visible(lines)) > expected)
            return fail_at(lines, error,
                           "the FASTQ record's qualities do not match its %zu letters", expected);
        if (reader->reading.qualities && !keep_qualities(reader, error))
            return false;
    }
    return true;
}

static bool read_fastq_record(struct reader *reader, struct error *error)
{
    struct lines *lines = &reader->lines;
    if (!start_record(reader, error))
        return false;

    for (size_t letters = 0; next_data_line(lines, error);) {
        if (!lines->text || is_header(lines->text))
            return fail_at(lines, error, "the FASTQ record is cut off before its '+' line");
        if (lines->text[0] == '+')
            return read_qualities(reader, letters, error) && next_data_line(lines, error);
        letters += count_visible(lines);
        if (!add_residues(reader, error))
            return false;
    }
    return false;
}

/* The "--" that grep prints between the records it finds, or the end-of-file mark of DOS. */
static bool is_separator(const char *line)
{
    return line[strspn(line, "- \t\x1a")] == '\0';
}

static bool read_records(struct reader *reader, struct error *error)
{
    struct lines *lines = &reader->lines;
    bool ok = true;
    while (ok && lines->text)
        if (lines->text[0] == '>')
            ok = read_fasta_record(reader, error);
        else if (lines->text[0] == '@')
            ok = read_fastq_record(reader, error);
        else if (is_separator(lines->text))
            ok = next_data_line(lines, error);
        else
            ok = fail_at(lines, error, "expected a FASTQ header, which starts with '@'");
    return ok;
}

static void warn_of_guesses(const struct reader *reader)
{
    FILE *warnings = reader->reading.warnings;
    const char *name = reader->lines.name;
    const struct title *title = &reader->title;
    if (title->line_count > 0)
        print_warning(warnings, "%s:%zu: skipped %zu line%s above the first header, as a title",
                      name, title->first_line, title->line_count, title->line_count > 1 ? "s" : "");
    if (reader->first_dot_line > 0)
        print_warning(
            warnings,
            "%s:%zu: dots ('.') were skipped as alignment gaps; --dots stop scores them as "
            "'*', and --dots gap ends this warning",
            name, reader->first_dot_line);
    if (reader->reading.alphabet == ALPHABET_UNSAID)
        census_warn(&reader->census, reader->scoring, name, warnings);
    if (reader->reading.alphabet == ALPHABET_DNA)
        census_warn_of_protein(&reader->census, name, warnings);
}

bool sequence_file_read(struct sequence_set *set, const char *path, const struct scoring *scoring,
                        struct reading reading, struct error *error)
{
    struct reader reader = {
        .set = set, .scoring = scoring, .reading = reading, .memory = memory_limit()};
    reader.earlier_files_bytes = bytes_held(&reader);
    const size_t earlier_residues = set->residue_count;
    fill_codes(reader.codes, scoring, reading.dots);
    const bool ok = lines_open(&reader.lines, path, error) && find_first_header(&reader, error) &&
                    read_records(&reader, error) &&
                    (set->residue_count > earlier_residues ||
                     fail_input(error, "%s: it has headers but no residues", reader.lines.name)) &&
                    check_alphabet(&reader, error);
    if (ok)
        warn_of_guesses(&reader);
    lines_close(&reader.lines);
    return ok;
}

bool sequence_text_read(struct sequence_set *set, const char *name, const char *text,
                        const struct scoring *scoring, struct error *error)
{
    const size_t length = strspn(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz*");
    if (text[length])
        return fail_input(error, "byte 0x%02X at position %zu is not a residue letter",
                          (uint8_t)text[length], length);
    if (!sequence_set_add(set, name, (struct sequence){(const uint8_t *)text, length}, error))
        return false;
    uint8_t codes[UCHAR_MAX + 1];
    fill_codes(codes, scoring, DOTS_UNSAID);
    for (size_t i = set->residue_count - length; i < set->residue_count; i++)
        set->residues[i] = codes[set->residues[i]];
    return true;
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
