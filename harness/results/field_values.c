/* Converts each kind of field between its member and JSON. */
#include "harness/results/fields.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "harness/results/results.h"
#include "support/basics.h"
#include "support/memory.h"
#include "support/message.h"

/* JSON numbers are doubles, which hold whole numbers exactly up to here. */
static const double EXACT_MAX = 0x1p53;

static void *member_of(const struct field *field, const void *entry)
{
    return (char *)entry + field->offset;
}

void fields_clear(const struct field *fields, void *entry)
{
    for (const struct field *field = fields; field->name; field++)
        if (field->kind == FIELD_REAL)
            *(double *)member_of(field, entry) = NAN;
}

void fields_free(const struct field *fields, void *entry)
{
    for (const struct field *field = fields; field->name; field++) {
        void *member = member_of(field, entry);
        if (field->kind == FIELD_TEXT)
            free(*(char **)member);
        else if (field->kind == FIELD_SAMPLES)
            free(((struct samples *)member)->values);
        else if (field->kind == FIELD_ARRAY || field->kind == FIELD_OBJECT)
            cJSON_Delete(*(cJSON **)member);
    }
}

static bool is_finite(const cJSON *value)
{
    return cJSON_IsNumber(value) && isfinite(value->valuedouble);
}

static bool check_whole(const cJSON *value, double highest, struct error *error)
{
    const double number = cJSON_GetNumberValue(value);
    return (number >= 0 && number <= highest && number == floor(number)) ||
           fail_input(error, "expected a whole number from 0 to %.0f", highest);
}

static bool read_status(enum status *status, const cJSON *value, struct error *error)
{
    char choices[128] = "";
    for (*status = 0; *status < STATUS_COUNT; ++*status) {
        if (cJSON_IsString(value) && strcmp(value->valuestring, status_name(*status)) == 0)
            return true;
        message_append(choices, sizeof choices, ", ", "%s", status_name(*status));
    }
    *status = STATUS_ERROR;
    return fail_input(error, "expected one of %s", choices);
}

static bool read_samples(struct samples *samples, const cJSON *array, struct error *error)
{
    if (!cJSON_IsArray(array))
        return fail_input(error, "expected an array");
    samples->values = allocate((size_t)cJSON_GetArraySize(array), sizeof(double), error);
    if (!samples->values)
        return false;
    for (const cJSON *item = array->child; item; item = item->next) {
        if (!cJSON_IsNull(item) && !(is_finite(item) && item->valuedouble >= 0))
            return fail_input(error, "expected times in seconds");
        samples->values[samples->count++] = cJSON_GetNumberValue(item);
    }
    return true;
}

static bool copy_json(cJSON **copy, const cJSON *value, struct error *error)
{
    *copy = cJSON_Duplicate(value, true);
    return *copy || fail(error, "out of memory");
}

static bool read_value(enum field_kind kind, void *member, const cJSON *value, struct error *error)
{
    switch (kind) {
    case FIELD_TEXT:
        if (!cJSON_IsString(value))
            return fail_input(error, "expected a string");
        *(char **)member = allocate_text(error, "%s", value->valuestring);
        return *(char **)member != NULL;
    case FIELD_FLAG:
        *(bool *)member = cJSON_IsTrue(value);
        return cJSON_IsBool(value) || fail_input(error, "expected true or false");
    case FIELD_INDEX:
    case FIELD_INT:
        *(int *)member = value->valueint;
        return check_whole(value, INT_MAX, error);
    case FIELD_COUNT:
        if (!check_whole(value, EXACT_MAX, error))
            return false;
        *(uint64_t *)member = (uint64_t)value->valuedouble;
        return true;
    case FIELD_REAL:
        *(double *)member = value->valuedouble;
        return is_finite(value) || fail_input(error, "expected a number");
    case FIELD_STATUS:
        return read_status(member, value, error);
    case FIELD_SAMPLES:
        return read_samples(member, value, error);
    case FIELD_ARRAY:
        return cJSON_IsArray(value) ? copy_json(member, value, error)
                                    : fail_input(error, "expected an array");
    case FIELD_OBJECT:
        return cJSON_IsObject(value) ? copy_json(member, value, error)
                                     : fail_input(error, "expected an object");
    }
    return true;
}

static bool take_field(const struct field *field, void *entry, cJSON *object, struct error *error)
{
    cJSON *holder = field->group ? cJSON_GetObjectItemCaseSensitive(object, field->group) : object;
    if (holder && !cJSON_IsObject(holder) && !cJSON_IsNull(holder))
        return fail_input(error, "expected \"%s\" to be an object", field->group);

    cJSON *value = cJSON_DetachItemFromObjectCaseSensitive(holder, field->name);
    const bool taken = value && !cJSON_IsNull(value) && !field->is_repeat
                           ? read_value(field->kind, member_of(field, entry), value, error)
                           : !field->is_required || fail_input(error, "is missing");
    cJSON_Delete(value);
    if (taken && cJSON_GetObjectItemCaseSensitive(holder, field->name))
        return fail_input(error, "is given twice");
    if (field->group && holder && !holder->child)
        cJSON_Delete(cJSON_DetachItemViaPointer(object, holder));
    return taken;
}

bool fields_take(const struct field *fields, void *entry, cJSON *object, struct error *error)
{
    if (!cJSON_IsObject(object))
        return fail_input(error, "expected an object");
    for (const struct field *field = fields; field->name; field++)
        if (!take_field(field, entry, object, error)) {
            error_prefix(error, "%s%s%s", or_empty(field->group), field->group ? "." : "",
                         field->name);
            return false;
        }
    return true;
}

static cJSON *number_or_null(double number, bool is_known)
{
    return is_known ? cJSON_CreateNumber(number) : cJSON_CreateNull();
}

static cJSON *samples_to_json(const struct samples *samples)
{
    return samples->count ? cJSON_CreateDoubleArray(samples->values, (int)samples->count)
                          : cJSON_CreateNull();
}

cJSON *field_to_json(const struct field *field, const void *entry)
{
    const void *member = member_of(field, entry);
    switch (field->kind) {
    case FIELD_TEXT:
        return *(char **)member ? cJSON_CreateString(*(char **)member) : cJSON_CreateNull();
    case FIELD_FLAG:
        return cJSON_CreateBool(*(bool *)member);
    case FIELD_INDEX:
        return cJSON_CreateNumber(*(int *)member);
    case FIELD_INT:
        return number_or_null(*(int *)member, *(int *)member != 0);
    case FIELD_COUNT:
        return number_or_null((double)*(uint64_t *)member, *(uint64_t *)member != 0);
    case FIELD_REAL:
        return number_or_null(*(double *)member, isfinite(*(double *)member));
    case FIELD_STATUS:
        return cJSON_CreateString(status_name(*(enum status *)member));
    case FIELD_SAMPLES:
        return samples_to_json(member);
    case FIELD_ARRAY:
    case FIELD_OBJECT:
        return *(cJSON **)member ? cJSON_Duplicate(*(cJSON **)member, true) : cJSON_CreateNull();
    }
    return NULL;
}

/* Takes `value`, which may be NULL, whether or not it succeeds. */
static bool add_member(cJSON *object, const char *name, cJSON *value)
{
    if (cJSON_AddItemToObject(object, name, value))
        return true;
    cJSON_Delete(value);
    return false;
}

static cJSON *holder_for(cJSON *object, const char *group)
{
    if (!group)
        return object;
    cJSON *holder = cJSON_GetObjectItemCaseSensitive(object, group);
    return holder ? holder : cJSON_AddObjectToObject(object, group);
}

/* Copies members in, joining the nested objects that both have. */
static bool add_members(cJSON *object, const cJSON *members)
{
    for (const cJSON *member = members->child; member; member = member->next) {
        cJSON *known = cJSON_GetObjectItemCaseSensitive(object, member->string);
        if (cJSON_IsObject(known) && cJSON_IsObject(member) && !add_members(known, member))
            return false;
        if (!known && !add_member(object, member->string, cJSON_Duplicate(member, true)))
            return false;
    }
    return true;
}

cJSON *fields_to_json(const struct field *fields, const void *entry, const cJSON *unknown)
{
    cJSON *object = cJSON_CreateObject();
    bool built = true;
    for (const struct field *field = fields; built && field->name; field++)
        built =
            add_member(holder_for(object, field->group), field->name, field_to_json(field, entry));
    if (built && (!unknown || add_members(object, unknown)))
        return object;
    cJSON_Delete(object);
    return NULL;
}
