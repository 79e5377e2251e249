/* The constants of both kernels; programs.c gives their values. */
CONSTANT(0, LANES, 1)
CONSTANT(1, ROWS, 2)
CONSTANT(2, LETTERS, 1)
CONSTANT(3, GAP_OPEN, 0)
CONSTANT(4, GAP_EXTEND, 0)
CONSTANT(5, SEGMENTED, 0)
