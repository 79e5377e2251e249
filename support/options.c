#include "support/options.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/message.h"

static bool check_range(const struct option_spec *option, const char *text, double value,
                        struct error *error)
{
    const bool has_range = option->lowest < option->highest;
    if (has_range && (value < option->lowest || value > option->highest))
        return fail_input(error, "%.100s is not between %.15g and %.15g", text, option->lowest,
                          option->highest);
    return true;
}

static bool read_number(const struct option_spec *option, const char *text, long *value,
                        struct error *error)
{
    char *end;
    errno = 0;
    *value = strtol(text, &end, 10);
    const bool overflowed = errno == ERANGE;
    if (end == text || *end)
        return fail_input(error, "'%.100s' is not a whole number", text);
    if (!check_range(option, text, (double)*value, error))
        return false;
    return !overflowed || fail_input(error, "%.100s has too many digits", text);
}

static bool read_real(const struct option_spec *option, const char *text, double *value,
                      struct error *error)
{
    char *end;
    *value = strtod(text, &end);
    if (end == text || *end || !isfinite(*value))
        return fail_input(error, "'%.100s' is not a plain number such as 5 or 2.5", text);
    return check_range(option, text, *value, error);
}

const char *option_choice(const struct option_spec *option, size_t position)
{
    if (option->choice_at)
        return option->choice_at(position);
    return option->choices ? option->choices[position] : NULL;
}

bool option_choose(const struct option_spec *option, const char *text, const char **value,
                   struct error *error)
{
    char choices[512] = "";
    for (size_t i = 0; (*value = option_choice(option, i)); i++) {
        if (strcasecmp(*value, text) == 0)
            return true;
        message_append(choices, sizeof choices, ", ", "%s", *value);
    }
    *value = text;
    return !choices[0] || fail_input(error, "'%.100s' is not one of %s", text, choices);
}

static bool check_room(size_t count, struct error *error)
{
    return count < LIST_MAX || fail_input(error, "a list holds at most %d values", LIST_MAX);
}

static bool add_number(const struct option_spec *option, const char *text, struct number_list *list,
                       struct error *error)
{
    long value;
    if (!read_number(option, text, &value, error))
        return false;
    for (size_t i = 0; i < list->count; i++)
        if (list->values[i] == value)
            return true;
    if (!check_room(list->count, error))
        return false;
    list->values[list->count++] = value;
    return true;
}

static bool add_text(const struct option_spec *option, const char *text, struct text_list *list,
                     struct error *error)
{
    const char *value;
    if (!option_choose(option, text, &value, error))
        return false;
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->values[i], value) == 0)
            return true;
    if (!check_room(list->count, error))
        return false;
    list->values[list->count++] = value;
    return true;
}

static char *trim(char *text)
{
    while (isspace((unsigned char)*text))
        text++;
    for (size_t length = strlen(text); length > 0 && isspace((unsigned char)text[length - 1]);)
        text[--length] = '\0';
    return text;
}

/* Repeated and empty items are passed over, so that no configuration is planned twice. */
static bool read_list(const struct option_spec *option, char *text, bool extend, void *list,
                      struct error *error)
{
    const bool of_numbers = option->kind == OPTION_NUMBER_LIST;
    if (!extend)
        memset(list, 0, of_numbers ? sizeof(struct number_list) : sizeof(struct text_list));

    bool has_items = false;
    while (text) {
        const char *item = trim(strsep(&text, ","));
        if (!*item)
            continue;
        if (!(of_numbers ? add_number(option, item, list, error)
                         : add_text(option, item, list, error)))
            return false;
        has_items = true;
    }
    return has_items || fail_input(error, "the list is empty");
}

static bool check_path(const char *path, struct error *error)
{
    return *path || fail_input(error, "the path is empty");
}

static bool add_path(const char *path, bool extend, struct text_list *list, struct error *error)
{
    if (!extend)
        list->count = 0;
    if (!check_path(path, error) || !check_room(list->count, error))
        return false;
    list->values[list->count++] = path;
    return true;
}

bool option_store(const struct option_spec *option, char *text, bool extend, void *field,
                  struct error *error)
{
    switch (option->kind) {
    case OPTION_FLAG:
        *(bool *)field = true;
        return true;
    case OPTION_TEXT:
        return option_choose(option, text, field, error);
    case OPTION_PATH:
    case OPTION_NAME_OR_PATH:
        return check_path(text, error) && option_choose(option, text, field, error);
    case OPTION_PATH_LIST:
        return add_path(text, extend, field, error);
    case OPTION_NUMBER:
        return read_number(option, trim(text), field, error);
    case OPTION_REAL:
        return read_real(option, trim(text), field, error);
    case OPTION_NUMBER_LIST:
    case OPTION_TEXT_LIST:
        break;
    }
    return read_list(option, text, extend, field, error);
}

bool option_has_flag(const struct option_spec *option)
{
    return option->help || !option->key;
}

bool option_is_list(const struct option_spec *option)
{
    return option->kind == OPTION_NUMBER_LIST || option->kind == OPTION_TEXT_LIST ||
           option->kind == OPTION_PATH_LIST;
}

bool option_is_path(const struct option_spec *option)
{
    return option->kind == OPTION_PATH || option->kind == OPTION_NAME_OR_PATH ||
           option->kind == OPTION_PATH_LIST;
}

static bool excludes(const struct option_spec *option, const char *name)
{
    for (const char *word = option->excludes; word && *word; word += strspn(word, " ")) {
        const size_t length = strcspn(word, " ");
        if (length == strlen(name) && strncmp(word, name, length) == 0)
            return true;
        word += length;
    }
    return false;
}

bool options_contradict(const struct option_spec *a, const struct option_spec *b)
{
    return excludes(a, b->name) || excludes(b, a->name);
}

bool flag_is_given(const struct given_flags *given, const char *name)
{
    for (size_t i = 0; i < given->count; i++)
        if (strcmp(given->specs[i]->name, name) == 0)
            return true;
    return false;
}

bool text_list_has(const struct text_list *list, const char *text)
{
    for (size_t i = 0; i < list->count; i++)
        if (strcasecmp(list->values[i], text) == 0)
            return true;
    return false;
}
