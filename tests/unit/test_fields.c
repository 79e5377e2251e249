/* The tables of fields, the JSON Schema and the manual describe the same fields. */
#include "tests/support/test.h"

#include <stdlib.h>
#include <string.h>

#include "harness/results/fields.h"
#include "support/basics.h"
#include "support/json.h"

static cJSON *property(const cJSON *schema, const char *name)
{
    return cJSON_GetObjectItemCaseSensitive(cJSON_GetObjectItem(schema, "properties"), name);
}

static size_t count_leaves(const cJSON *schema)
{
    const cJSON *properties = cJSON_GetObjectItem(schema, "properties");
    if (!properties)
        return 1;
    size_t count = 0;
    for (const cJSON *child = properties->child; child; child = child->next)
        count += count_leaves(child);
    return count;
}

/* Returns how many of the fields are not in `counted`. */
static size_t count_in_schema(const cJSON *schema, const struct field *fields,
                              const struct field *counted)
{
    size_t count = 0;
    for (const struct field *field = fields; field->name; field++) {
        if (!property(field->group ? property(schema, field->group) : schema, field->name))
            fail_msg("results/schema.json lacks %s", field->name);
        const struct field *same = counted;
        while (same->name && (strcmp(same->name, field->name) != 0 ||
                              strcmp(or_empty(same->group), or_empty(field->group)) != 0))
            same++;
        count += !same->name;
    }
    return count;
}

static void the_schema_has_exactly_the_fields(void **state)
{
    (void)state;
    struct error error;
    cJSON *schema = json_read_file("results/schema.json", &error);
    assert_ok(schema, error);
    const cJSON *definitions = cJSON_GetObjectItem(schema, "$defs");
    const cJSON *run = cJSON_GetObjectItem(definitions, "run"),
                *record = cJSON_GetObjectItem(definitions, "record");
    const struct layout general = record_layout(&general_workload);
    const struct field none = {0};
    assert_int_equal(count_leaves(run), count_in_schema(run, run_fields, &none));
    size_t count = count_in_schema(record, general.fields, &none);
    for (const struct workload *const *workload = workloads; *workload; workload++) {
        const struct layout own = record_layout(*workload);
        count += count_in_schema(record, own.fields, general.fields);
    }
    assert_int_equal(count_leaves(record), count);
    cJSON_Delete(schema);
}

static void assert_explained(const char *manual, const struct field *fields)
{
    for (const struct field *field = fields; field->name; field++) {
        char quoted[128];
        SET_TEXT(quoted, "`%s%s%s`", field->group ? field->group : "", field->group ? "." : "",
                 field->name);
        if (!strstr(manual, quoted))
            fail_msg("docs/results.md lacks %s", quoted);
    }
}

static void the_manual_explains_every_field(void **state)
{
    (void)state;
    FILE *file = fopen("docs/results.md", "r");
    assert_non_null(file);
    char *manual = NULL;
    size_t size = 0;
    assert_true(getdelim(&manual, &size, '\0', file) > 0);
    fclose(file);
    assert_explained(manual, run_fields);
    assert_explained(manual, record_layout(&general_workload).fields);
    assert_explained(manual, record_layout(workloads[0]).fields);
    free(manual);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_schema_has_exactly_the_fields),
        cmocka_unit_test(the_manual_explains_every_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
