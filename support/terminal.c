#include "support/terminal.h"

#include <ctype.h>
#include <stdarg.h>

void print_line(FILE *out, const char *format, ...)
{
    if (!out)
        return;
    char line[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    for (char *c = line; *c; c++)
        if (iscntrl((unsigned char)*c))
            *c = ' ';
    fprintf(out, "%s\n", line);
}
