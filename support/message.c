#include "support/message.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

void message_append(char *buffer, size_t size, const char *separator, const char *format, ...)
{
    size_t length = strlen(buffer);
    if (length > 0) {
        snprintf(buffer + length, size - length, "%s", separator);
        length = strlen(buffer);
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(buffer + length, size - length, format, arguments);
    va_end(arguments);
}

void message_append_word(char *buffer, size_t size, const char *word)
{
    bool is_plain = *word;
    for (const char *letter = word; *letter; letter++)
        is_plain &= isalnum((unsigned char)*letter) || strchr("-_=.,/:+", *letter);
    message_append(buffer, size, " ", "%s", is_plain ? word : "'");
    for (const char *letter = word; !is_plain && *letter; letter++)
        message_append(buffer, size, "", *letter == '\'' ? "'\\%c'" : "%c", *letter);
    message_append(buffer, size, "", "%s", is_plain ? "" : "'");
}
