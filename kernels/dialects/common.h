/* What is written once, in the terms that every dialect defines. */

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
