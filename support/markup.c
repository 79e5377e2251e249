#include "support/markup.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

#include "support/basics.h"

static void write_character(FILE *file, char character)
{
    fputc(iscntrl((unsigned char)character) ? ' ' : character, file);
}

void html_write_text(FILE *file, const char *text)
{
    for (; *text; text++) {
        if (strchr("&<>\"'", *text))
            fprintf(file, "&#%d;", *text);
        else
            write_character(file, *text);
    }
}

/* Besides markup, GitHub makes links of addresses and pictures of :names:. */
static bool needs_backslash(const char *start, const char *at)
{
    if (*at == ':')
        return at[1] && at[1] != ' ' && !isdigit((unsigned char)at[1]);
    if (*at == '.')
        return at - start >= 3 && strncmp(at - 3, "www", 3) == 0;
    return strchr("\\`*_[]<>|~&#$!", *at) != NULL;
}

void markdown_write_text(FILE *file, const char *text)
{
    for (const char *at = text; *at; at++) {
        if (needs_backslash(text, at))
            fputc('\\', file);
        write_character(file, *at);
        /* No backslash stops @name from notifying someone; an invisible word joiner does. */
        if (*at == '@' && isalnum((unsigned char)at[1]))
            fputs("&#8288;", file);
    }
}

/* Reads one character and moves past it. */
static unsigned take_code_point(const char **text)
{
    unsigned code = (unsigned char)*(*text)++;
    if (code >= 0xc0)
        code &= code >= 0xf0 ? 0x07 : code >= 0xe0 ? 0x0f : 0x1f;
    else
        return code;
    while ((**text & 0xc0) == 0x80)
        code = code << 6 | (*(*text)++ & 0x3f);
    return code;
}

static const char *latex_command(unsigned code)
{
    static const struct {
        unsigned code;
        const char *command;
    } commands[] = {
        {'\\', "\\textbackslash{}"}, {'^', "\\textasciicircum{}"}, {'~', "\\textasciitilde{}"},
        {'<', "\\textless{}"},       {'>', "\\textgreater{}"},     {'|', "\\textbar{}"},
        {'"', "\\texttt{\\char34}"}, {'`', "\\textasciigrave{}"},  {u'–', "--"},
        {u'×', "$\\times$"},         {u'®', "\\textregistered{}"}, {u'™', "\\texttrademark{}"},
        {u'µ', "\\textmu{}"},
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (commands[i].code == code)
            return commands[i].command;
    return NULL;
}

/* LaTeX's default fonts have Latin-1's letters, but for eth and thorn. */
static bool is_latex_letter(unsigned code)
{
    return code >= 0xc0 && code <= 0xff && (code | 0x20) != u'ð' && (code | 0x20) != u'þ';
}

void latex_write_text(FILE *file, const char *text)
{
    while (*text) {
        const char *start = text;
        const unsigned code = take_code_point(&text);
        if (latex_command(code))
            fputs(latex_command(code), file);
        else if (is_latex_letter(code))
            fprintf(file, "\xc3%c", (int)(0x80 | (code & 0x3f))); /* in UTF-8 */
        else if (!isascii(*start))
            fprintf(file, "{[}U+%04X{]}", code);
        else if (strchr("#$%&_{}", *start))
            fprintf(file, "\\%c", *start);
        else if (strchr("[]*", *start)) /* which the command before might take for its own */
            fprintf(file, "{%c}", *start);
        else if (*start == '-' && *text == '-')
            fputs("-{}", file);
        else
            write_character(file, *start);
    }
}

void shell_write_word(FILE *file, const char *word)
{
    bool is_plain = *word;
    for (const char *at = word; *at; at++)
        is_plain &= isalnum((unsigned char)*at) || strchr("%+,-./:=@_", *at);
    if (is_plain) {
        fputs(word, file);
        return;
    }
    fputc('\'', file);
    for (; *word; word++) {
        if (*word == '\'')
            fputs("'\\''", file);
        else
            write_character(file, *word);
    }
    fputc('\'', file);
}
