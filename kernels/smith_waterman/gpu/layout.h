/* What the host and the kernels agree on. This file is C and every dialect at once. */
#ifndef KERNELS_GPU_LAYOUT_H
#define KERNELS_GPU_LAYOUT_H

#if !defined(__OPENCL_VERSION__) && !defined(VULKAN)
typedef unsigned int uint;
#endif

/* The database is a stream of steps. A step is two words, one for each subject of a pair, and a
 * word holds four letters, lowest byte first. The first subject is the longer, and is followed by
 * at least one padding letter, 0, so its word ends in padding only in the pair's last step. */
#define STEP_COLUMNS 4
#define IS_LAST_STEP(first_word) ((first_word) < 0x01000000u)

#define ROWS_MAX 48 /* of a lane */

/* Costs that are more than any score in their arithmetic, even an overflowed one. */
#define INT32_HUGE 2100000000
#define INT16_HUGE 32767
#define FP16_HUGE 0x7800u /* the bits of 32768.0 */

/* The bits of (1, 0) and (0, 1) in half precision. */
#define FIRST_HALF 0x3c00u
#define SECOND_HALF 0x3c000000u

/* A stretch of the stream for one group of lanes. A block is the jobs of one work-group. */
struct gpu_job {
    uint first_step;
    uint steps;
    uint first_slot;   /* 2 * pair, plus 1 for a 32-bit kernel's job on the second subjects */
    uint first_border; /* where it keeps the last row of a pass, in steps */
    uint cohort_steps; /* the most steps of the jobs whose lanes must loop together */
};

/* A pass is LANES * ROWS query rows and a segment is `segment_steps` of a job. One dispatch does
 * the tiles whose pass and segment add up to `diagonal`. Its first `later_groups` work-groups do
 * segments from `first_later_segment` on, which only the first `long_blocks` blocks have; the rest
 * do segment 0 of every block. */
struct gpu_dispatch {
    uint first_group; /* added to the work-group's number, where a dispatch had to be split */
    uint diagonal;
    uint passes;
    uint segment_steps;
    uint later_groups;
    uint first_later_segment;
    uint long_blocks;
    uint queries;                 /* whose blocks take turns, each with its own profile and slots */
    uint score_limit;             /* scores are capped here, and one that reaches it is not exact */
    uint first_half, second_half; /* FIRST_HALF and SECOND_HALF */
};

/* The ceiling probe updates ROWS * STEP_COLUMNS cells in each turn. */
struct gpu_probe {
    uint turns;
    uint first_scores, second_scores;
    uint first_half, second_half; /* FIRST_HALF and SECOND_HALF */
};

#endif
