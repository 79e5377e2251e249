/* Vectors with the members that OpenCL C and GLSL have. Those of sycl::vec are functions. */

typedef unsigned int uint;
using sycl::clamp, sycl::fabs, sycl::floor, sycl::rint, sycl::sqrt;

/* Intel's CPU compiler takes what sycl::min and sycl::max give to differ between invocations, even
 * where their arguments do not. */
template <class Type> FUNCTION Type min(Type a, Type b)
{
    return b < a ? b : a;
}

template <class Type> FUNCTION Type max(Type a, Type b)
{
    return a < b ? b : a;
}

template <class Type> struct alignas(2 * sizeof(Type)) two {
    Type x, y;
};
template <class Type> struct alignas(4 * sizeof(Type)) four {
    Type x, y, z, w;
};

typedef two<uint> uint2;
typedef two<short> short2;
typedef two<sycl::half> half2;
typedef four<uint> uint4;
typedef four<float> float4;
typedef four<double> double4;

#define MAKE_TWO(type, x, y) (two<type>{CAST(type, x), CAST(type, y)})
#define MAKE_FOUR(type, x, y, z, w)                                                                \
    (four<type>{CAST(type, x), CAST(type, y), CAST(type, z), CAST(type, w)})
#define make_uint2(...) MAKE_TWO(uint, __VA_ARGS__)
#define make_short2(...) MAKE_TWO(short, __VA_ARGS__)
#define make_half2(...) MAKE_TWO(sycl::half, __VA_ARGS__)
#define make_uint4(...) MAKE_FOUR(uint, __VA_ARGS__)
#define make_float4(...) MAKE_FOUR(float, __VA_ARGS__)
#define make_double4(...) MAKE_FOUR(double, __VA_ARGS__)
#define as_short2 sycl::bit_cast<short2>
#define as_half2 sycl::bit_cast<half2>
#define short2_bits sycl::bit_cast<uint>
#define half2_bits sycl::bit_cast<uint>

/* Arithmetic goes through sycl::vec, so that a GPU can do both halves in one instruction. */
template <class Type> FUNCTION sycl::vec<Type, 2> packed(two<Type> pair)
{
    return {pair.x, pair.y};
}

#define PAIR_OPERATION(signature, result)                                                          \
    template <class Type> FUNCTION two<Type> signature                                             \
    {                                                                                              \
        const sycl::vec<Type, 2> both = result;                                                    \
        return {both[0], both[1]};                                                                 \
    }
PAIR_OPERATION(operator+(two<Type> a, two<Type> b), packed(a) + packed(b))
PAIR_OPERATION(operator-(two<Type> a, two<Type> b), packed(a) - packed(b))
PAIR_OPERATION(operator*(two<Type> a, two<Type> b), packed(a) * packed(b))
PAIR_OPERATION(max(two<Type> a, two<Type> b), sycl::max(packed(a), packed(b)))
PAIR_OPERATION(fabs(two<Type> a), sycl::fabs(packed(a)))
PAIR_OPERATION(clamp(two<Type> a, two<Type> low, two<Type> high),
               sycl::clamp(packed(a), packed(low), packed(high)))
