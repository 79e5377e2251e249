/* Lines for a terminal that hold text from a file. */
#pragma once

#include <stdio.h>

/* printf and a newline. Control characters become spaces, so that the text can neither break the
 * line nor command the terminal. A line past 2,047 bytes is cut. `out` may be NULL. */
__attribute__((format(printf, 2, 3))) void print_line(FILE *out, const char *format, ...);

/* Such a line, for input that is used but may not be what its user meant. */
#define WARNING_PREFIX "swbench: warning: "
#define print_warning(out, ...) print_line(out, WARNING_PREFIX __VA_ARGS__)
