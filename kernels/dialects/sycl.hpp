/* What the kernels need of a language, in SYCL 2020. opencl.cl gives the same names in OpenCL C,
 * and says what they mean.
 *
 * SYCL has no global for an invocation's place or for a specialization constant. So a kernel's body
 * becomes that of a class which derives from `invocation`: its constants are members, and its
 * functions are methods. All is inlined, and the object goes. */
#ifndef KERNELS_DIALECTS_SYCL_HPP
#define KERNELS_DIALECTS_SYCL_HPP

#define CONSTANT(number, name, stand_in) const int name = given.own[number];
#define ALWAYS_INLINE __attribute__((always_inline))
#define FUNCTION ALWAYS_INLINE inline
#define UNROLL _Pragma("unroll")
#define CAST(type, value) static_cast<type>(value)
#define TYPE_NAME(name)
#define as_float sycl::bit_cast<float>
#define float_bits sycl::bit_cast<uint>
#define count_bits(word) sycl::popcount(CAST(uint, word))

/* Once the constants are known and the loops unrolled, the spare room is never touched. */
#define ROOM(count, most) most
#define TABLE_ROW(name, type, columns) typedef type name;
#define TABLE_LENGTH(rows, columns) ((rows) * (columns))
#define table_entry(table, row, column, columns) table[(row) * (columns) + (column)]

#define INOUT_ARRAY(type, name, count) type *name
#define INPUT_ARRAY(type, name) const type *name
#define GLOBAL_ARRAY(type, name) type *name
#define LOCAL_ARRAY(type, name) type *name
#define PASS(name) name

#define INPUT(binding, type, name) const type *__restrict__ name,
#define OUTPUT(binding, type, name) type *__restrict__ name,
#define LOCAL(type, name, count) type *const name = take_local<type>(count);
#define DECLARE_INTERFACE LOCALS
#define DECLARE_LOCALS
#define KERNEL FUNCTION void run(BUFFERS PARAMETERS parameters)

#define work_group_id() CAST(uint, item->get_group(0))
#define local_barrier() sycl::group_barrier(item->get_group())
#define MEET_AGAIN sycl::group_barrier(item->get_sub_group());
#define hidden_constant(member, value) (value)

#define atomic_addition(target, value) atomically(target).fetch_add(value)
#define atomic_minimum(target, value) atomically(target).fetch_min(value)
#define atomic_bitwise_or(target, value) atomically(target).fetch_or(value)

#include "kernels/dialects/sycl_vectors.hpp"

template <class Word> FUNCTION auto atomically(Word &target)
{
    return sycl::atomic_ref<Word, sycl::memory_order::relaxed, sycl::memory_scope::device>(target);
}

/* Local arrays are cut from one allocation of these. */
typedef double4 local_unit;

/* The host makes one too, with no item, to learn how much local memory its program takes. */
struct invocation {
    const constants given;
    const uint subgroup_size;
    const sycl::nd_item<1> *const item;
    local_unit *const local_memory;

    uint local_units = 0;
    const int WORK_GROUP = given.work_group;

    template <class Type> FUNCTION Type *take_local(size_t count)
    {
        local_unit *const start = local_memory + local_units;
        local_units += (count * sizeof(Type) + sizeof(local_unit) - 1) / sizeof(local_unit);
        return reinterpret_cast<Type *>(start);
    }

    FUNCTION float quick_reciprocal(float value) const
    {
        return given.on_cpu ? 1.0f / value : sycl::native::recip(value);
    }

    /* Intel's CPU compiler keeps OpenCL's maximum of a local word in a register, but stores and
     * loads SYCL's for every invocation. Looking first spares that. */
    template <class Word>
    FUNCTION Word atomic_maximum(Word &target, std::type_identity_t<Word> value) const
    {
        if (given.on_cpu)
            if (const Word seen = atomically(target).load(); seen >= value)
                return seen;
        return atomically(target).fetch_max(value);
    }

    FUNCTION uint invocation_id() const
    {
        if (subgroup_size == 0)
            return item->get_local_id(0);
        const sycl::sub_group lanes = item->get_sub_group();
        return lanes.get_group_linear_id() * subgroup_size + lanes.get_local_linear_id();
    }

    FUNCTION uint rotate_lanes(uint value, uint ring) const
    {
        const sycl::sub_group lanes = item->get_sub_group();
        const uint self = lanes.get_local_linear_id();
        return sycl::select_from_group(lanes, value, self - self % ring + (self - 1) % ring);
    }
};

template <class Word> FUNCTION Word atomic_compare_swap(Word &target, Word expected, Word value)
{
    atomically(target).compare_exchange_strong(expected, value);
    return expected;
}

#endif
