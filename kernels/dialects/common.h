/* What is written once, in the terms that every dialect defines. */

/* SYCL learns the constants only after its types are laid out, so a kernel spells out the arrays
 * that they size, and that dialect defines these in its own way.
 *
 *     float values[ROOM(ROWS, 32)]       a private array, where ROWS is never above 32
 *     TABLE_ROW(row, uint, COLUMNS)      a type, for LOCAL(row, table, TABLE_LENGTH(ROWS, COLUMNS))
 *     table_entry(table, y, x, COLUMNS)  an element of that */
#ifndef ROOM
#define ROOM(count, most) count
#define TABLE_ROW(name, type, columns)                                                             \
    struct name {                                                                                  \
        type entries[columns];                                                                     \
    };                                                                                             \
    TYPE_NAME(name)
#define TABLE_LENGTH(rows, columns) rows
#define table_entry(table, row, column, columns) table[row].entries[column]
#endif

/* Marks a uint that comes from memory and decides whether, or how often, a barrier is reached. It
 * is the same in all invocations, and WGSL demands proof of that. All must come here together. */
#ifndef uniform_value
#define uniform_value(value) (value)
#endif

/* A hint, which all invocations must reach, after a branch that only some take. Without it, SYCL's
 * CPU compiler copies the next lines into the branch, and no longer knows their values for equal in
 * all invocations. */
#ifndef MEET_AGAIN
#define MEET_AGAIN
#endif

/* Defines a reduction over the work-group, which may have any size:
 *
 *     REDUCTION(group_sum, uint, partial_sums, add)       after DECLARE_INTERFACE
 *     total = group_sum(PASS(partial_sums), value)        in every invocation, at the same place
 *
 * `scratch` is a local array of WORK_GROUP elements. Every invocation gets the result. The order of
 * the steps depends on WORK_GROUP alone, so floating-point sums are the same on every device. */
#define REDUCTION(name, type, scratch, combine)                                                    \
    FUNCTION type name(LOCAL_ARRAY(type, scratch), type value)                                     \
    {                                                                                              \
        const uint self = invocation_id();                                                         \
        scratch[self] = value;                                                                     \
        local_barrier();                                                                           \
        for (uint count = WORK_GROUP; count > 1; count = (count + 1) / 2) {                        \
            if (self < count / 2)                                                                  \
                scratch[self] = combine(scratch[self], scratch[self + (count + 1) / 2]);           \
            local_barrier();                                                                       \
        }                                                                                          \
        const type result = scratch[0];                                                            \
        local_barrier();                                                                           \
        return result;                                                                             \
    }
