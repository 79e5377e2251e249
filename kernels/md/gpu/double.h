/* Double precision. A coordinate is a fraction of the box. single.h says what the names mean. */

#define real double
#define real4 double4
#define make_real4 make_double4
#define coordinate double
#define site double4
#define make_site make_double4
#define reciprocal(value) (CAST(double, 1) / (value))

FUNCTION real separation(coordinate to, coordinate from)
{
    return to - from - rint(to - from);
}

FUNCTION coordinate shifted(coordinate from, real units)
{
    return from + units - floor(from + units);
}

FUNCTION uint coarse_place(coordinate at)
{
    return CAST(uint, at * CAST(double, 1 << 20)) & 0xfffffu;
}
