#include "harness/present/export/csv.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

void csv_print_text(const char *text, int column)
{
    if (column > 0)
        putchar(',');
    if (!text || !*text)
        return;
    /* A semicolon or a tab ends a cell in some locales' spreadsheets. */
    const bool is_quoted = strpbrk(text, ",;\"\t\r\n");
    const char first = text[strspn(text, " \n")];
    const bool is_formula = first && strchr("=+-@\t\r", first);
    printf("%s%s", is_quoted ? "\"" : "", is_formula ? "'" : "");
    for (; *text; text++) {
        if (*text == '"')
            putchar('"');
        putchar(*text);
    }
    if (is_quoted)
        putchar('"');
}

void csv_print_number(double number, int column)
{
    if (column > 0)
        putchar(',');
    if (!isnan(number))
        printf(number == floor(number) ? "%.0f" : "%.15g", number);
}
