/* What CUDA and HIP have built in, as C++ for the host; see gpu_runtime.c. A work-group's
 * invocations are coroutines, which take turns wherever they must wait for each other. WARP of
 * them form a wave. */
#include <setjmp.h>
#include <stdlib.h>
#include <ucontext.h>

#define __device__
#define __global__
#define __forceinline__ inline
#define __launch_bounds__(...)
#define __shared__ static

#define VECTORS(name, type)                                                                        \
    struct name##2                                                                                 \
    {                                                                                              \
        type x, y;                                                                                 \
    };                                                                                             \
    struct name##4                                                                                 \
    {                                                                                              \
        type x, y, z, w;                                                                           \
    };                                                                                             \
    static name##2 make_##name##2(type x, type y)                                                  \
    {                                                                                              \
        return {x, y};                                                                             \
    }                                                                                              \
    static name##4 make_##name##4(type x, type y, type z, type w)                                  \
    {                                                                                              \
        return {x, y, z, w};                                                                       \
    }                                                                                              \
    static type min(type a, type b)                                                                \
    {                                                                                              \
        return a < b ? a : b;                                                                      \
    }                                                                                              \
    static type max(type a, type b)                                                                \
    {                                                                                              \
        return a < b ? b : a;                                                                      \
    }
VECTORS(uint, unsigned)
VECTORS(int, int)
VECTORS(float, float)
VECTORS(double, double)
#define IN_BOTH_PRECISIONS(name)                                                                   \
    static float name(float value)                                                                 \
    {                                                                                              \
        return __builtin_##name##f(value);                                                         \
    }                                                                                              \
    template <class = void> static double name(double value)                                       \
    {                                                                                              \
        return __builtin_##name(value);                                                            \
    }
IN_BOTH_PRECISIONS(sqrt)
IN_BOTH_PRECISIONS(floor)
IN_BOTH_PRECISIONS(rint)
#define __fdividef(a, b) ((a) / (b))
static float fabs(float value)
{
    return __builtin_fabsf(value);
}
static float fma(float a, float b, float c)
{
    return __builtin_fmaf(a, b, c);
}
/* Clang 15 cannot compile these for pairs of halves on x86. */
template <class Pair> static Pair pick(Pair a, Pair b, bool takes_larger)
{
    return {((float)a.x > (float)b.x) == takes_larger ? a.x : b.x,
            ((float)a.y > (float)b.y) == takes_larger ? a.y : b.y};
}
#define __builtin_elementwise_max(a, b) pick(a, b, true)
#define __builtin_elementwise_min(a, b) pick(a, b, false)
#define __popc __builtin_popcount
#define __ffs __builtin_ffs

#define ATOMIC(name, result)                                                                       \
    template <class T, class V> static T name(T *target, V value, V other = 0)                     \
    {                                                                                              \
        const T old = *target;                                                                     \
        *target = result;                                                                          \
        return old;                                                                                \
    }
ATOMIC(atomicAdd, old + value)
ATOMIC(atomicOr, old | value)
ATOMIC(atomicMin, min(old, T(value)))
ATOMIC(atomicMax, max(old, T(value)))
ATOMIC(atomicCAS, old == T(value) ? other : old)

#define PAIRWISE(name, operation)                                                                  \
    static unsigned name(unsigned a, unsigned b)                                                   \
    {                                                                                              \
        const auto half = [](short x, short y) { return (unsigned)(operation)&0xffff; };           \
        return half(a, b) | half(a >> 16, b >> 16) << 16;                                          \
    }
PAIRWISE(__vadd2, x + y)
PAIRWISE(__vsub2, x - y)
PAIRWISE(__vmaxs2, max(x, y))

enum {
    THREADS_MAX = 1024,
    STACK_BYTES = 32 << 10,
};

static struct {
    unsigned x;
} threadIdx, blockIdx;
static unsigned thread_count;
static jmp_buf threads[THREADS_MAX], host;

static void give_way(unsigned next)
{
    const unsigned self = threadIdx.x;
    threadIdx.x = next;
    if (!_setjmp(threads[self]))
        _longjmp(threads[next], 1);
}

/* Of `count` consecutive invocations. */
struct meeting {
    unsigned arrived, round;
    void attend(unsigned first, unsigned count)
    {
        const unsigned this_round = round;
        if (++arrived == count)
            arrived = 0, round++;
        while (round == this_round)
            give_way(first + (threadIdx.x - first + 1) % count);
    }
};

static void __syncthreads()
{
    static meeting group;
    group.attend(0, thread_count);
}

static unsigned __shfl(unsigned value, unsigned source, unsigned width)
{
    static meeting waves[THREADS_MAX / WARP];
    static unsigned values[2][THREADS_MAX];
    const unsigned self = threadIdx.x;
    if (width > WARP)
        abort();
    meeting &wave = waves[self / WARP];
    unsigned *offered = values[wave.round % 2];
    offered[self] = value;
    wave.attend(self - self % WARP, WARP);
    return offered[self - self % width + source % width];
}
#define __shfl_sync(mask, value, source, width) __shfl(value, source, width)

static void (*body)();
static unsigned work_group_count;

static void live()
{
    static meeting ending;
    if (!_setjmp(threads[threadIdx.x]))
        _longjmp(host, 1);
    for (unsigned group = 0; group < work_group_count; group++) {
        blockIdx.x = group;
        body();
        ending.attend(0, thread_count);
    }
    _longjmp(host, 1);
}

static void run_threads(unsigned work_groups, unsigned work_group)
{
    alignas(64) static char stacks[THREADS_MAX][STACK_BYTES];
    work_group_count = work_groups;
    thread_count = work_group;
    for (threadIdx.x = 0; threadIdx.x < thread_count; threadIdx.x++) {
        ucontext_t context;
        getcontext(&context);
        context.uc_stack = {stacks[threadIdx.x], 0, STACK_BYTES};
        makecontext(&context, live, 0);
        if (!_setjmp(host))
            setcontext(&context);
    }
    threadIdx.x = 0;
    if (!_setjmp(host))
        _longjmp(threads[0], 1);
}

/* As in gpu_runtime.c. */
struct kernel_entry {
    void (*run)(unsigned work_groups, void **arguments);
    unsigned work_group, argument_count, argument_bytes[9];
};

template <unsigned size, class... Arguments>
static kernel_entry describe(void (*given)(Arguments...))
{
    static void (*function)(Arguments...) = given;
    static void **values;
    /* Braces take the arguments in order. */
    struct call {
        call(Arguments... arguments)
        {
            function(arguments...);
        }
    };
    const auto run = [](unsigned work_groups, void **arguments) {
        values = arguments;
        body = [] {
            void **next = values;
            call{*(Arguments *)*next++...};
        };
        run_threads(work_groups, size);
    };
    return {run, size, sizeof...(Arguments), {sizeof(Arguments)...}};
}
#define EMULATE(name) kernel_entry emulated_kernel = describe<WORK_GROUP>(name);
