/* The direction-optimizing search of Beamer, Asanović and Patterson. Nearly all of its time goes to
 * cache misses and mispredicted branches, so the loops prefetch, and test bitmaps without
 * branching. */
#include "kernels/bfs/simd/search.h"

#include <stdlib.h>
#include <string.h>

#include "kernels/bfs/gpu/layout.h"
#include "kernels/bfs/solvers.h"
#include "support/memory.h"

enum {
    PUSH_COST = 4,            /* for `arcs_worth_pulling` */
    KEEP_PULLING_ONE_IN = 64, /* of the vertices are in the frontier */
    SAMPLED_VERTICES = 4096,  /* of a frontier, to estimate its arcs */
    PARALLEL_ARCS_MIN = 8192, /* fewer take less time than waking the threads */

    BLOCK_WORDS = 32, /* that a thread pulls at a time */
    BLOCK = 64 * BLOCK_WORDS,
    SHARE_VERTICES = 64, /* that a thread pushes at a time */
    LOOK_AHEAD = 12,
};

#define INLINE static inline __attribute__((always_inline))

/* One thread's vertices of the next level, until it adds them to the queue. */
struct finds {
    uint32_t count, vertices[2 * BLOCK];
};

INLINE uint64_t bit_of(const uint64_t *bitmap, uint32_t vertex)
{
    return bitmap[vertex / 64] >> vertex % 64 & 1;
}

static void publish(struct cpu_search *search, struct finds *finds)
{
    const uint32_t count = finds->count;
    const uint32_t place = __atomic_fetch_add(&search->tail, count, __ATOMIC_RELAXED);
    memcpy(search->queue + place, finds->vertices, count * sizeof(uint32_t));
    int32_t *levels = search->levels;
    const int32_t level = search->level;
    for (uint32_t i = 0; i < count; i++)
        levels[finds->vertices[i]] = level;
    finds->count = 0;
}

/* Marks the vertex as visited, and says whether it was not. */
INLINE bool claim(uint64_t *visited, uint32_t vertex, bool is_shared)
{
    uint64_t *word = &visited[vertex / 64];
    const uint64_t bit = 1ULL << vertex % 64;
    if (is_shared)
        return !(__atomic_load_n(word, __ATOMIC_RELAXED) & bit) &&
               !(__atomic_fetch_or(word, bit, __ATOMIC_RELAXED) & bit);
    const uint64_t before = *word;
    *word = before | bit;
    return !(before & bit);
}

/* Of at most BLOCK arcs. */
INLINE void push_arcs(struct cpu_search *search, uint32_t arc, uint32_t end, struct finds *finds,
                      bool is_shared)
{
    const uint32_t *neighbours = search->graph->out.neighbours;
    uint64_t *visited = search->visited;
    uint32_t count = finds->count;
    for (; arc < end; arc++) {
        const uint32_t neighbour = finds->vertices[count] = neighbours[arc];
        count += claim(visited, neighbour, is_shared) ? 1 : 0;
    }
    finds->count = count;
    if (count >= BLOCK)
        publish(search, finds);
}

/* Of the queue's vertices from `first` to `end`. */
INLINE void push_vertices(struct cpu_search *search, uint32_t first, uint32_t end,
                          struct finds *finds, bool is_shared)
{
    const uint32_t *starts = search->graph->out.starts, *queue = search->queue;
    for (uint32_t i = first; i < end; i++) {
        if (i + 2 * LOOK_AHEAD < end)
            __builtin_prefetch(&starts[queue[i + 2 * LOOK_AHEAD]]);
        if (i + LOOK_AHEAD < end)
            __builtin_prefetch(&search->graph->out.neighbours[starts[queue[i + LOOK_AHEAD]]]);
        for (uint32_t arc = starts[queue[i]], last = starts[queue[i] + 1]; arc < last; arc += BLOCK)
            push_arcs(search, arc, MIN(arc + BLOCK, last), finds, is_shared);
    }
}

/* Threads take whole vertices, or of a few hubs each one's arcs. */
static void push_together(struct cpu_search *search, uint32_t end, bool are_hubs)
{
    const uint32_t *starts = search->graph->out.starts;
    struct finds finds;
    finds.count = 0;
    for (uint32_t i = search->head; are_hubs && i < end; i++) {
        const uint32_t first = starts[search->queue[i]], last = starts[search->queue[i] + 1];
#pragma omp for schedule(dynamic) nowait
        for (uint32_t arc = first; arc < last; arc += BLOCK)
            push_arcs(search, arc, MIN(arc + BLOCK, last), &finds, true);
    }
    const uint32_t share =
        MIN((end - search->head) / (8 * (uint32_t)search->threads) + 1, 4 * SHARE_VERTICES);
#pragma omp for schedule(dynamic) nowait
    for (uint32_t first = are_hubs ? end : search->head; first < end; first += share)
        push_vertices(search, first, MIN(first + share, end), &finds, true);
    publish(search, &finds);
}

static void push(struct cpu_search *search, uint64_t arcs)
{
    const uint32_t end = search->tail;
    if (search->threads > 1 && arcs >= PARALLEL_ARCS_MIN) {
#pragma omp parallel num_threads(search->threads)
        push_together(search, end, arcs / (end - search->head) >= BLOCK);
        return;
    }
    struct finds finds;
    finds.count = 0;
    push_vertices(search, search->head, end, &finds, false);
    publish(search, &finds);
}

/* Tries the leads of one word's unvisited vertices, and lists those that must look further. */
INLINE uint64_t try_leads(const struct cpu_search *search, size_t word, uint32_t *pending,
                          uint32_t *pending_count)
{
    const uint64_t *visited = search->visited;
    const uint32_t *leads = search->leads;
    uint64_t found = 0;
    uint32_t count = *pending_count;
    for (uint64_t left = search->can_be_found[word] & ~visited[word]; left; left &= left - 1) {
        const uint32_t vertex = (uint32_t)(64 * word) + (uint32_t)__builtin_ctzll(left);
        const uint64_t is_hit = bit_of(visited, leads[vertex] & ~LEAD_IS_LAST);
        found |= is_hit << vertex % 64;
        pending[count] = vertex;
        count += !is_hit & !(leads[vertex] & LEAD_IS_LAST);
    }
    *pending_count = count;
    return found;
}

/* Four at a time, which settles most vertices with one branch. */
INLINE uint64_t has_visited_neighbour(const struct cpu_search *search, uint32_t vertex)
{
    const struct adjacency *in = &search->graph->in;
    const uint32_t last = in->starts[vertex + 1] - 1;
    uint64_t is_hit = 0;
    for (uint32_t arc = in->starts[vertex];; arc += 4) {
#pragma GCC unroll 4
        for (uint32_t i = 0; i < 4; i++)
            is_hit |= bit_of(search->visited, in->neighbours[MIN(arc + i, last)]);
        if (is_hit | (arc + 4 > last))
            return is_hit;
    }
}

/* A visited neighbour of an unvisited vertex is in the frontier, so no bitmap holds that alone. */
static void pull_block(struct cpu_search *search, size_t first_word)
{
    const struct adjacency *in = &search->graph->in;
    uint64_t found[BLOCK_WORDS];
    uint32_t pending[BLOCK + 1], pending_count = 0;
    for (size_t word = 0; word < BLOCK_WORDS; word++)
        found[word] = try_leads(search, first_word + word, pending, &pending_count);
    for (uint32_t i = 0; i < pending_count; i++) {
        if (i + 2 * LOOK_AHEAD < pending_count)
            __builtin_prefetch(&in->starts[pending[i + 2 * LOOK_AHEAD]]);
        if (i + LOOK_AHEAD < pending_count)
            __builtin_prefetch(&in->neighbours[in->starts[pending[i + LOOK_AHEAD]]]);
        found[pending[i] % BLOCK / 64] |= has_visited_neighbour(search, pending[i])
                                          << pending[i] % 64;
    }

    struct finds finds;
    uint32_t count = 0;
    for (size_t word = first_word; word < first_word + BLOCK_WORDS; word++) {
        search->next_visited[word] = search->visited[word] | found[word - first_word];
        for (uint64_t left = found[word - first_word]; left; left &= left - 1)
            finds.vertices[count++] = (uint32_t)(64 * word) + (uint32_t)__builtin_ctzll(left);
    }
    if ((finds.count = count))
        publish(search, &finds);
}

static bool is_worth_sharing(const struct cpu_search *search)
{
    return search->graph->vertex_count >= 8 * BLOCK;
}

static void pull(struct cpu_search *search)
{
#pragma omp parallel for schedule(dynamic)                                                         \
    num_threads(search->threads) if (is_worth_sharing(search))
    for (size_t word = 0; word < search->words; word += BLOCK_WORDS)
        pull_block(search, word);
    uint64_t *spare = search->visited;
    search->visited = search->next_visited;
    search->next_visited = spare;
}

static uint64_t estimate_frontier_arcs(const struct cpu_search *search)
{
    const uint32_t stride = DIVIDE_UP(search->tail - search->head, SAMPLED_VERTICES);
    uint64_t arcs = 0;
    for (uint32_t i = search->head; i < search->tail; i += stride)
        arcs += degree_of(&search->graph->out, search->queue[i]);
    return arcs * stride;
}

static void start(struct cpu_search *search, int32_t *levels)
{
    const size_t count = search->graph->vertex_count;
#pragma omp parallel for num_threads(search->threads) if (is_worth_sharing(search))
    for (size_t first = 0; first < count; first += BLOCK) {
        memset(levels + first, UNREACHED, MIN(count - first, BLOCK) * sizeof *levels);
        memset(search->visited + first / 64, 0, BLOCK / 8);
    }
    search->levels = levels;
    search->level = levels[search->graph->source] = 0;
    search->queue[0] = search->graph->source;
    search->head = 0;
    search->tail = 1;
    claim(search->visited, search->graph->source, false);
}

uint32_t cpu_search_run(struct cpu_search *search, int32_t *levels)
{
    const uint32_t wide_arcs = arcs_worth_pulling(search->graph, PUSH_COST);
    uint32_t pulled_levels = 0;
    bool pulls = false;
    for (start(search, levels); search->head < search->tail;) {
        const uint32_t end = search->tail;
        const uint64_t arcs = estimate_frontier_arcs(search);
        pulls = arcs >= wide_arcs ||
                (pulls && end - search->head > search->graph->vertex_count / KEEP_PULLING_ONE_IN);
        search->level++;
        if (pulls)
            pull(search);
        else
            push(search, arcs);
        pulled_levels += pulls;
        search->head = end;
    }
    return pulled_levels;
}

bool cpu_search_load(struct cpu_search *search, const struct graph *graph, struct error *error)
{
    const size_t count = graph->vertex_count;
    search->graph = graph;
    search->words = DIVIDE_UP(count, BLOCK) * BLOCK_WORDS;
    if (!(search->leads = find_leads(graph, count, UINT32_MAX, error)) ||
        !(search->queue = allocate_huge(count, sizeof(uint32_t), error)) ||
        !(search->can_be_found = allocate_huge(search->words, sizeof(uint64_t), error)) ||
        !(search->visited = allocate_huge(search->words, sizeof(uint64_t), error)) ||
        !(search->next_visited = allocate_huge(search->words, sizeof(uint64_t), error)))
        return false;
    for (uint32_t vertex = 0; vertex < count; vertex++)
        search->can_be_found[vertex / 64] |=
            (uint64_t)((search->leads[vertex] & ~LEAD_IS_LAST) != vertex) << vertex % 64;
    return true;
}

void cpu_search_free(struct cpu_search *search)
{
    free(search->leads);
    free(search->queue);
    free(search->can_be_found);
    free(search->visited);
    free(search->next_visited);
}
