/* How the harness speaks of a workload in that workload's own words. */
#pragma once

#include "workloads/workload.h"

/* Returned by value, so that `workload_phrase(...).text` can be an argument. */
struct phrase {
    char text[1024];
};

/* Replaces each general word in braces with the workload's own, if it has one. A capital is kept.
 *
 *     {task} {tasks} {size} {size axis} {size of a task} {answers}
 *     {work item} {work items} {dataset} {data items} {condition}
 *
 * So "{Size} of each {task}" is "Query length of each query", or else "Size of each task". */
struct phrase workload_phrase(const struct workload *workload, const char *pattern);

/* What to call a task, before its size: "query" for the default workload, and else "bfs grid".
 * `problem` may be NULL. */
struct phrase task_label(const char *workload_name, const char *problem);

/* "query of 567" */
struct phrase task_phrase(const struct task *task);

/* The name under which files hold this field for the workload. */
const char *workload_field(const struct workload *workload, const char *general);

/* Files keep what belongs to the default workload under "workload", as version 1 does, and what
 * belongs to each other under its name in "workloads". Gives that object, or NULL. */
struct cJSON *workload_section(const struct cJSON *holder, const char *name);
