/* Gotoh's recurrence for one cell, at query row i and subject column j:
 *
 *     H(i,j)   = max(0, H(i-1,j-1) + score(i,j), E(i,j), F(i,j))
 *     E(i,j+1) = max(E(i,j) - extend, H(i,j) - open)
 *     F(i+1,j) = max(F(i,j) - extend, H(i,j) - open)
 *
 * The type `cells` is a word that holds a value for each of SUBJECTS subjects; all bits clear is 0.
 * A file in arithmetic/ supplies it with its operations, and states the range in which they are
 * exact. Most take the floor of 0 in open_gap(), where it is free: then E and F carry it to H. */

#include "kernels/smith_waterman/gpu/constants.h"
#include "kernels/smith_waterman/gpu/layout.h"

#include "kernels/smith_waterman/gpu/arithmetic/VARIANT.h"

struct cell {
    cells h;
    cells e; /* for the cell to the right */
    cells f; /* for the cell below */
};
TYPE_NAME(cell)

/* With `cuts` set, gaps cost more than any score, so no E leaves this cell. */
FUNCTION cell advance_cell(cells match, cells e, cells f, bool cuts)
{
    cell next;
    next.h = cell_score(match, e, f);
    const cells opened = open_gap(next.h, open_cost(cuts));
    next.e = extend_gap(e, extend_cost(cuts), opened);
    next.f = extend_gap(f, extend_cost(false), opened);
    return next;
}
