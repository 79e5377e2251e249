/* What the host and the kernels agree on. This file is C and every dialect at once. */
#ifndef KERNELS_BFS_LAYOUT_H
#define KERNELS_BFS_LAYOUT_H

#if !defined(__OPENCL_VERSION__) && !defined(VULKAN)
typedef unsigned int uint;
#endif

#define NO_LEVEL 0xffffffffu     /* the answer's -1 */
#define LEAD_IS_LAST 0x80000000u /* see find_leads() */

/* A hub has more arcs than a piece, and they are cut into pieces for many work-groups to share. An
 * index is the starts of all vertices, and then each piece as its hub, its first arc and its end.
 */
#define PIECE_ARCS 512u
#define PIECE_WORDS 3u

/* For each invocation of a work-group. */
#define TILE_VERTICES 8u /* in a pull or a sweep */
#define ROUND_ARCS 4u    /* pushed between two writes to the queue */
#define AHEAD_ARCS 16u   /* at the most, in a level that a work-group runs ahead to */

/* A step reads one frontier, fills the next and clears the third, and takes turns with two queues
 * and two bitmaps. So steps that are this far apart are alike. */
#define FRONTIERS 3u
#define STEP_CYCLE 6u

/* `scratch` holds two bitmaps, a summary with a bit for each of their words, and two queues. */
#define SUMMARY_START(bitmap_words) (2u * (bitmap_words))
#define QUEUES_START(bitmap_words) (SUMMARY_START(bitmap_words) + (bitmap_words) / 32u + 1u)

struct frontier {
    /* All work-groups add to these. */
    uint count;     /* of its vertices, which are in the queue */
    uint hub_arcs;  /* of those among them that are hubs; at least 1 if that is not known */
    uint shortfall; /* levels by which some work-group stopped short of it */

    uint level;
    uint has_bitmap; /* of all vertices up to this level */
    uint swept_level;
    uint pulled_levels;
};

struct step_parameters {
    uint step;
    uint work_groups;
    uint vertex_count, source;
    uint out_pieces, in_pieces;
    uint is_directed;
    uint mean_degree;
    uint growth;        /* of a small frontier from level to level; at least 2 */
    uint levels_max;    /* of one step */
    uint wide_count;    /* a frontier with so many vertices, or with their arcs, is pulled */
    uint pulling_count; /* and one with so many, if there is a bitmap already */
    uint bitmap_words;
};

struct naive_parameters {
    uint first_vertex, vertex_count;
    uint skipped_arcs, arc_limit; /* of each vertex, where a loop cannot run to a hub's end */
};

#endif
