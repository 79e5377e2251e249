#include "workloads/smith_waterman/census.h"

#include <ctype.h>

#include "support/terminal.h"

enum {
    LETTERS_ENOUGH = 1000000,
    DNA_LETTERS_MIN = 16, /* a shorter run of A, C, G and T may well be a peptide */
    DNA_PERCENT_MIN = 90,
    PROTEIN_ONLY_MIN = 3,          /* fewer are slips of the keyboard */
    PROTEIN_ONLY_PERCENT_MIN = 15, /* real proteins have about 35 */
    GUESS_LETTERS_MIN = 4,
    LIKELY_DNA_PERCENT = 60, /* degenerate primers have more bases, and proteins about 20 */
};

bool census_add(struct census *census, const char *line)
{
    if (census->total == LETTERS_ENOUGH)
        return false;
    for (; *line && census->total < LETTERS_ENOUGH; line++) {
        const int letter = toupper((unsigned char)*line);
        /* Both kinds mask long stretches with N or X. */
        if (letter >= 'A' && letter <= 'Z' && letter != 'N' && letter != 'X') {
            census->counts[letter - 'A']++;
            census->total++;
        }
    }
    return census->total == LETTERS_ENOUGH;
}

static size_t count_of(const struct census *census, const char *letters)
{
    size_t count = 0;
    for (; *letters; letters++)
        count += census->counts[*letters - 'A'];
    return count;
}

static bool looks_like_dna(const struct census *census)
{
    const bool has_every_base = count_of(census, "A") && count_of(census, "C") &&
                                count_of(census, "G") && count_of(census, "TU");
    return has_every_base && census->total >= DNA_LETTERS_MIN &&
           100 * count_of(census, "ACGTU") >= DNA_PERCENT_MIN * census->total;
}

static bool looks_like_protein(const struct census *census)
{
    const size_t count = count_of(census, "EFILPQ"); /* no IUPAC code for a base is among these */
    return count >= PROTEIN_ONLY_MIN && 100 * count >= PROTEIN_ONLY_PERCENT_MIN * census->total;
}

bool census_check(const struct census *census, const struct scoring *scoring, const char *file_name,
                  struct error *error)
{
    if (scoring->is_dna && looks_like_protein(census))
        return fail_input(error,
                          "%s: these sequences are protein, but the scoring (%s) is for DNA; use a "
                          "protein --matrix such as BLOSUM62, or --alphabet dna if they are DNA",
                          file_name, scoring->name);
    if (!scoring->is_dna && looks_like_dna(census))
        return fail_input(
            error,
            "%s: these sequences are DNA, but the scoring (%s) is for protein; use "
            "--match and --mismatch or a DNA --matrix, or --alphabet protein if they are protein",
            file_name, scoring->name);
    return true;
}

void census_warn(const struct census *census, const struct scoring *scoring, const char *file_name,
                 FILE *warnings)
{
    const size_t bases = count_of(census, "ACGTU");
    const bool is_likely_dna = 100 * bases >= LIKELY_DNA_PERCENT * census->total;
    if (census->total >= GUESS_LETTERS_MIN && is_likely_dna != scoring->is_dna)
        print_warning(warnings,
                      "%s: scored as %s, but it may be %s (%zu of %zu letters are bases); "
                      "--alphabet protein or dna settles it",
                      file_name, scoring->is_dna ? "DNA" : "protein",
                      is_likely_dna ? "DNA" : "protein", bases, census->total);
}

void census_warn_of_protein(const struct census *census, const char *file_name, FILE *warnings)
{
    if (looks_like_protein(census))
        print_warning(warnings,
                      "%s: it looks like protein; under --alphabet dna, letters such as E, L and P "
                      "score as N",
                      file_name);
}
