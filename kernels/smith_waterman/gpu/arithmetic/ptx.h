/* What the arithmetics in inline PTX share. */

#define cells uint
#define from_bits(bits) (bits)
#define to_bits(value) (value)

#define PTX_BINARY(name, instruction)                                                              \
    FUNCTION uint name(uint a, uint b)                                                             \
    {                                                                                              \
        uint result;                                                                               \
        __asm__(instruction " %0, %1, %2;" : "=r"(result) : "r"(a), "r"(b));                       \
        return result;                                                                             \
    }

FUNCTION uint multiply_add(uint a, uint b, uint c)
{
    uint result;
    __asm__("fma.rn.f16x2 %0, %1, %2, %3;" : "=r"(result) : "r"(a), "r"(b), "r"(c));
    return result;
}

/* One half of a word in both halves. The assembler folds this into the next instruction. */
FUNCTION uint spread(uint word, int part)
{
    uint result;
    if (part == 0)
        __asm__("{.reg .b16 l, h; mov.b32 {l, h}, %1; mov.b32 %0, {l, l};}"
                : "=r"(result)
                : "r"(word));
    else
        __asm__("{.reg .b16 l, h; mov.b32 {l, h}, %1; mov.b32 %0, {h, h};}"
                : "=r"(result)
                : "r"(word));
    return result;
}

/* sum + (first[part], second[part]), as two multiplications by (1, 0) and (0, 1). A permute and
 * an add are as many instructions, but the permute would compete with the maxima for their pipe. */
FUNCTION uint add_halves(uint sum, uint first, uint second, int part)
{
    sum = multiply_add(spread(first, part), FIRST_HALF, sum);
    return multiply_add(spread(second, part), SECOND_HALF, sum);
}
