/* Which swbench this is. The build writes the definition. */
#pragma once

struct version {
    const char *number;
    const char *commit; /* ends in "-dirty" if files were edited; NULL if unknown */
    const char *flags;  /* the compiler's */
};

extern const struct version version;
