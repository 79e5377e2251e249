/* The data as the host and the kernel both see it. This is C and every dialect at once. */

#define SAMPLE_ROOM 1024u /* triples, ahead of the frames */
#define NO_PARTICLE 0xffffffffu
#define TOO_MANY_TURNS 0xffffffffu /* as a list's length */
#define PROBE_PARTNERS 1024u

/* What a dispatch does. The first six build the lists, in this order. */
#define PHASE_COUNT 0u
#define PHASE_SCAN 1u
#define PHASE_OFFSET 2u
#define PHASE_SCATTER 3u
#define PHASE_GATHER 4u
#define PHASE_LIST 5u
#define PHASE_DRAW 6u
#define PHASE_RESCALE 7u
#define PHASE_STEP 8u
#define PHASE_DECIDE 9u /* stands for one of the others, by what the last dispatch found */
#define PHASE_HALT 10u  /* until the host has looked */
#define PHASE_PROBE 11u

/* There are two. A dispatch reads the one of its parity, and writes the other. */
struct progress {
    uint phase;
    uint now;        /* the step whose forces come next */
    uint builds;     /* of lists. Velocities change sides with each */
    uint built_step; /* of the last one */
    uint pause_step; /* the last step that the host has left room for */
    uint capacity;   /* of a list, in packs of four */

    /* Any invocation may write these. */
    uint stale_step; /* the latest whose places have outrun the lists */
    uint longest;    /* list that did not fit, in packs */
    uint culprit;    /* the lowest number of a particle that went too far */
};
TYPE_NAME(progress)

/* The buffer `quads` holds fours of reals. */
#define QUAD_BOX 0u    /* the length of a coordinate's unit along each axis; the cut-off squared */
#define QUAD_MOTION 1u /* the timestep; squared, the longest move and half the skin; the reach */
#define QUAD_CELL 2u   /* a division's lengths; twice the thermostat's kinetic energy */
#define QUAD_RESCALING 3u /* the mean of the deviates, and their factor */
#define QUAD_SUMS 4u      /* one for each work-group: of deviates, and then for each slot's row */

struct md_parameters {
    uint parity;
    uint count, steps, early_step, row_every, thermostat_every, seed;
    uint slots; /* rows, and frames if they are kept, that fit before a pause */
    uint keeps_frames;
    uint divisions_x, divisions_y, divisions_z, cells_x, cells_y, cells_z, rows;
};
TYPE_NAME(md_parameters)
