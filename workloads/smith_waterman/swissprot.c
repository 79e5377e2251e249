/* The figures are from UniProt's release statistics for Swiss-Prot of April 2023 (The UniProt
 * Consortium, CC BY 4.0), except where a comment says otherwise. */
#include "workloads/smith_waterman/swissprot.h"

#include "support/basics.h"

const uint32_t study_query_lengths[STUDY_QUERY_COUNT] = {
    144,  189,  222,  375,  464,  567,  657,  729,  850,  1000,
    1500, 2005, 2504, 3005, 3564, 4061, 4548, 4743, 5147, STUDY_QUERY_LENGTH_MAX,
};

/* Without B, O, U and Z, which together are 4 residues in a million. */
const struct letter_weight swissprot_composition[] = {
    {'A', 16986072}, {'C', 2852761},  {'D', 11239227}, {'E', 13831363}, {'F', 7958373},
    {'G', 14551108}, {'H', 4687096},  {'I', 12164688}, {'K', 11941282}, {'L', 19858490},
    {'M', 4965928},  {'N', 8357398},  {'P', 9755774},  {'Q', 8089639},  {'R', 11379251},
    {'S', 13680071}, {'T', 11027327}, {'V', 14111424}, {'W', 2269668},  {'X', 8027},
    {'Y', 6012392},  {0, 0},
};

/* Each bin starts where the one before it ends. The statistics put the 1,452 sequences above 2,500
 * in one bin; here they fall off with the cube of the length, up to the two titins. */
static const struct length_bin {
    uint32_t longest, sequences;
} bins[] = {
    {50, 9932},   {100, 43458}, {150, 59740},
    {200, 59478}, {250, 58356}, {300, 52291},
    {350, 52758}, {400, 45798}, {450, 37617},
    {500, 30498}, {550, 22231}, {600, 15787},
    {650, 13126}, {700, 9368},  {750, 7843},
    {800, 5680},  {850, 4876},  {900, 5285},
    {950, 4105},  {1000, 2993}, {1100, 4087},
    {1200, 2875}, {1300, 2196}, {1400, 2064},
    {1500, 1665}, {1600, 823},  {1700, 639},
    {1800, 585},  {1900, 502},  {2000, 395},
    {2100, 271},  {2200, 385},  {2300, 339},
    {2400, 234},  {2500, 192},  {2750, 361},
    {3000, 251},  {3500, 311},  {4000, 175},
    {4500, 105},  {5000, 67},   {6000, 77},
    {7000, 39},   {8000, 22},   {10000, 21},
    {12000, 10},  {15000, 6},   {20000, 5},
    {34349, 0},   {34350, 1},   {SWISSPROT_LENGTH_MAX, 1},
};

/* The statistics leave the 9,289 fragments out of the bins. Spread over the first bins like this,
 * they give the mean length of release 2021_04. */
static const uint32_t fragments[COUNT_OF(bins)] = {3000, 1650, 1150, 850, 650,
                                                   520,  430,  380,  350, 309};

static uint32_t bin_size(size_t bin)
{
    return bins[bin].sequences + fragments[bin];
}

uint32_t swissprot_length(size_t rank, size_t count)
{
    uint64_t total = 0;
    for (size_t i = 0; i < COUNT_OF(bins); i++)
        total += bin_size(i);

    uint64_t position = (2 * (uint64_t)rank + 1) * total / (2 * (uint64_t)count);
    uint32_t below = 1; /* the shortest entries have two residues */
    size_t bin = 0;
    for (; position >= bin_size(bin); bin++) {
        position -= bin_size(bin);
        below = bins[bin].longest;
    }
    return below + (uint32_t)DIVIDE_UP((position + 1) * (bins[bin].longest - below), bin_size(bin));
}
