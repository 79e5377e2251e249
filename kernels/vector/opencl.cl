/* The operations of common.h in OpenCL C, for drivers that run on the CPU, and what kernels written
 * over them need of C.
 *
 * The language's vectors end at 16 elements. A driver that says which CPU it compiles for is clang,
 * which has longer ones; on any other, a vector is 16 bytes. */

typedef uchar uint8_t;
typedef ushort uint16_t;
typedef uint uint32_t;
typedef ulong uint64_t;

#define INLINE static inline __attribute__((always_inline))
#define restrict /* it gains nothing here, and Oclgrind cannot run it once it is inlined */
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

#if defined(__AVX512BW__)
#define VECTOR_BYTES 64
typedef uint16 vector;
#define WORDS_UP(a, fill) (vector)(fill.s0, a.s012, a.s3456, a.s789abcde)
#elif defined(__AVX2__)
#define VECTOR_BYTES 32
typedef uint8 vector;
#define WORDS_UP(a, fill) (vector)(fill.s0, a.s012, a.s3456)
#else
#define VECTOR_BYTES 16
typedef uint4 vector;
#define WORDS_UP(a, fill) (vector)(fill.s0, a.s012)
#endif

#if VECTOR_BYTES > 16
typedef uchar lanes_8 __attribute__((ext_vector_type(VECTOR_BYTES)));
typedef ushort lanes_16 __attribute__((ext_vector_type(VECTOR_BYTES / 2)));
#define as_lanes_8(a) __builtin_astype(a, lanes_8)
#define as_lanes_16(a) __builtin_astype(a, lanes_16)
#define as_vector(a) __builtin_astype(a, vector)
#define LARGER MAX /* the built-in takes only the language's own vectors */
#define vector_prefetch(address) __builtin_prefetch((const void *)(size_t)(address))
#else
typedef uchar16 lanes_8;
typedef ushort8 lanes_16;
#define as_lanes_8 as_uchar16
#define as_lanes_16 as_ushort8
#define as_vector as_uint4
#define LARGER max
#define vector_prefetch(address) prefetch(address, 1)
#endif

#define SUM(a, b) ((a) + (b))
#define DIFFERENCE(a, b) ((a) - (b))
#define BY_LANE(operation, a, b, width)                                                            \
    (width == WIDTH_8    ? as_vector(operation(as_lanes_8(a), as_lanes_8(b)))                      \
     : width == WIDTH_16 ? as_vector(operation(as_lanes_16(a), as_lanes_16(b)))                    \
                         : operation(a, b))

INLINE vector vector_splat(uint32_t value, enum width width)
{
    return width == WIDTH_8    ? as_vector((lanes_8)((uchar)value))
           : width == WIDTH_16 ? as_vector((lanes_16)((ushort)value))
                               : (vector)(value);
}

INLINE vector vector_add(vector a, vector b, enum width width)
{
    return BY_LANE(SUM, a, b, width);
}

INLINE vector vector_subtract(vector a, vector b, enum width width)
{
    return BY_LANE(DIFFERENCE, a, b, width);
}

INLINE vector vector_max(vector a, vector b, enum width width)
{
    return BY_LANE(LARGER, a, b, width);
}

INLINE vector vector_max_aside(vector a, vector b, enum width width)
{
    return vector_max(a, b, width);
}

INLINE bool vector_any_greater(vector a, vector b, enum width width)
{
    return any(vector_max(a, b, width) != b);
}

INLINE vector vector_shift_up(vector a, vector fill, enum width width)
{
    const vector below = WORDS_UP(a, fill);
    if (width == WIDTH_32)
        return below;
    const uint32_t top_lane = ~(UINT_MAX >> 8 * width);
    return rotate(bitselect(a, below, (vector)(top_lane)), (vector)(8 * width));
}

INLINE uint32_t lane_at(const vector *lanes, size_t index, enum width width)
{
    const union {
        vector whole;
        uchar narrow[VECTOR_BYTES];
        ushort middle[VECTOR_BYTES / 2];
        uint wide[VECTOR_BYTES / 4];
    } parts = {*lanes};
    return width == WIDTH_8    ? parts.narrow[index]
           : width == WIDTH_16 ? parts.middle[index]
                               : parts.wide[index];
}
