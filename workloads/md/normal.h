/* Normal deviates that depend only on who asks for them, so that every backend draws the same
 * velocities in any order. This is C and every dialect at once, for a type named `real`. */

#define NORMAL_DISC 0x40000000u /* the square of the radius within which points are taken */
#define NORMAL_SERIES_TERMS 16

/* MurmurHash3's finalizer. */
FUNCTION uint scramble(uint bits)
{
    bits = (bits ^ (bits >> 16)) * 0x85ebca6bu;
    bits = (bits ^ (bits >> 13)) * 0xc2b2ae35u;
    return bits ^ (bits >> 16);
}

/* ln(above / below) for a ratio from 1 to 2, by the series of artanh. GLSL has no logarithm in
 * double precision, and those of C libraries differ. */
FUNCTION real log_of_ratio(uint above, uint below)
{
    const real z = CAST(real, above - below) / CAST(real, above + below);
    real sum = CAST(real, 0);
    for (int term = NORMAL_SERIES_TERMS - 1; term >= 0; term--)
        sum = sum * z * z + CAST(real, 2) / CAST(real, 2 * term + 1);
    return sum * z;
}

/* Marsaglia's polar method. It rejects points in integers, and so alike in both precisions. */
FUNCTION real normal_deviate(uint seed, uint at_step, uint particle, uint axis)
{
    uint stream = scramble(scramble(seed + scramble(at_step)) ^ scramble(3u * particle + axis));
    uint squared = NORMAL_DISC;
    int across = 0;
    while (squared >= NORMAL_DISC) {
        stream += 0x9e3779b9u;
        const uint bits = scramble(stream);
        const int along = 2 * CAST(int, bits >> 17) - 0x7fff;
        across = 2 * CAST(int, bits & 0x7fffu) - 0x7fff;
        squared = CAST(uint, across * across + along * along);
    }
    uint doublings = 0u;
    while (squared << doublings < NORMAL_DISC / 2u)
        doublings++;
    const real depth = log_of_ratio(NORMAL_DISC, squared << doublings) +
                       CAST(real, doublings) * log_of_ratio(2u, 1u);
    return CAST(real, across) * sqrt((depth + depth) / CAST(real, squared));
}
