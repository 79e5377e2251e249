/* Building a message, such as a list of valid choices, in a buffer of fixed size. */
#pragma once

#include <stddef.h>

/* Adds to the string in `buffer`, after `separator` unless it is empty. What does not fit is cut.
 */
__attribute__((format(printf, 4, 5))) void
message_append(char *buffer, size_t size, const char *separator, const char *format, ...);

/* Adds a word so that a shell would read it as it is. */
void message_append_word(char *buffer, size_t size, const char *word);
