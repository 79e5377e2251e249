#include "kernels/solver.h"

#include <string.h>

const struct solver *solver_find(const struct workload *workload, const char *family)
{
    for (const struct solver *const *const *list = solver_lists; *list; list++)
        for (const struct solver *const *solver = *list; *solver; solver++)
            if (strcmp((*solver)->workload, workload->name) == 0 &&
                strcmp((*solver)->family, family) == 0)
                return *solver;
    return NULL;
}
