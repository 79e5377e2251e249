/* Options, each described once. Flags, presets, --help, the man page and completion all follow from
 * these tables. */
#pragma once

#include <stddef.h>

#include "support/error.h"

enum {
    LIST_MAX = 256,
    OPTIONS_MAX = 128, /* of a command */
};

struct number_list {
    long values[LIST_MAX];
    size_t count;
};

struct text_list {
    const char *values[LIST_MAX];
    size_t count;
};

/* Each kind names the type of the field that it is read into. */
enum option_kind {
    OPTION_FLAG,         /* bool */
    OPTION_TEXT,         /* const char * */
    OPTION_PATH,         /* const char *; in a preset, from the preset's folder */
    OPTION_NAME_OR_PATH, /* the same, unless no such file exists */
    OPTION_NUMBER,       /* long */
    OPTION_REAL,         /* double */
    OPTION_NUMBER_LIST,  /* struct number_list, from a comma list */
    OPTION_TEXT_LIST,    /* struct text_list, from a comma list */
    OPTION_PATH_LIST,    /* struct text_list: a path from each use of the flag, commas and all */
};

struct option_spec {
    const char *name; /* without the dashes; NULL ends a table */
    char letter;      /* the short form, or 0 */
    enum option_kind kind;
    size_t offset;          /* of the field, in the group's struct */
    const char *value_name; /* "FILE" */
    const char *help;       /* one sentence, with the default; NULL if only presets have it */
    const char *key;        /* in a preset; NULL if only flags have it */
    /* The range of a number; both 0 allows any. In a list of texts, that of the whole numbers which
     * a preset may write without quotes. */
    double lowest, highest;
    /* All valid texts, ended by NULL: a list, or a function of the position. Neither allows any. */
    const char *const *choices;
    const char *(*choice_at)(size_t position);
    /* The names of the options that contradict this one, parted by spaces. Both cannot be flags, or
     * stand in one section of a preset; a flag displaces the other's value in a preset. */
    const char *excludes;
    const char *why_not_both; /* optional */
    bool sets_work;           /* it changes how much there is to measure */
};

/* Options that fill one struct, which several commands may embed. */
struct option_group {
    const char *title;
    const struct option_spec *options; /* NULL ends a list of groups */
    size_t offset;                     /* of that struct, in the one that holds all groups */
    bool names_input_files;
};

/* The options that a command line gave. */
struct given_flags {
    const struct option_spec *specs[OPTIONS_MAX];
    size_t count;
};

/* Reads a flag's value into its field. A list is split in place, and text fields point into `text`.
 * With `extend`, a list keeps the items that it has. A failure does not name the option. */
bool option_store(const struct option_spec *option, char *text, bool extend, void *field,
                  struct error *error);

/* NULL past the last, and for an option that allows any text. */
const char *option_choice(const struct option_spec *option, size_t position);

/* Gives the choice that `text` spells, in any case; `text` itself if any is allowed. */
bool option_choose(const struct option_spec *option, const char *text, const char **value,
                   struct error *error);

bool option_has_flag(const struct option_spec *option);
bool option_is_list(const struct option_spec *option);
bool option_is_path(const struct option_spec *option);
bool options_contradict(const struct option_spec *a, const struct option_spec *b);

bool flag_is_given(const struct given_flags *given, const char *name);

/* In any case. */
bool text_list_has(const struct text_list *list, const char *text);
