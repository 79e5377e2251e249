/* Two 16-bit numbers in a word, with the operators that OpenCL C and GLSL have built in. */

template <class To, class From> FUNCTION To same_bits(From from)
{
    union {
        From from;
        To to;
    } word = {from};
    return word.to;
}

#define short2 short_pair
#define make_short2(x, y) (short_pair{(short)(x), (short)(y)})
#define as_short2 same_bits<short_pair>
#define short2_bits same_bits<uint>

#ifdef __HIP__

#define half2 half_pair
#define make_half2(x, y) (half_pair{(_Float16)(x), (_Float16)(y)})
#define as_half2 same_bits<half_pair>
#define half2_bits same_bits<uint>

typedef short short_pair __attribute__((ext_vector_type(2)));
typedef _Float16 half_pair __attribute__((ext_vector_type(2)));

FUNCTION short_pair max(short_pair a, short_pair b)
{
    return __builtin_elementwise_max(a, b);
}

FUNCTION half_pair max(half_pair a, half_pair b)
{
    return __builtin_elementwise_max(a, b);
}

FUNCTION half_pair fabs(half_pair value)
{
    return __builtin_elementwise_abs(value);
}

FUNCTION half_pair clamp(half_pair value, half_pair low, half_pair high)
{
    return __builtin_elementwise_min(max(value, low), high);
}

#else /* CUDA's half precision needs a toolkit's headers, so kernels write it in PTX. */

struct short_pair {
    short x, y;
};

#define PAIR_OPERATION(name, intrinsic)                                                            \
    FUNCTION short_pair name(short_pair a, short_pair b)                                           \
    {                                                                                              \
        return as_short2(intrinsic(short2_bits(a), short2_bits(b)));                               \
    }
PAIR_OPERATION(operator+, __vadd2)
PAIR_OPERATION(operator-, __vsub2)
PAIR_OPERATION(max, __vmaxs2)

#endif
