/* The sharing of slices, played out in made-up time on devices of known speed. */
#include <math.h>

#include "library/sharing.h"
#include "support/basics.h"
#include "tests/support/test.h"

static const double WORK = 1e9;

struct player {
    double rate, slice_cost_s;
    double fails_at_s, hangs_at_s; /* 0 is never */
    double done_at_s;              /* of the slice in hand; 0 if it is idle */
};

struct game {
    struct player players[TEAM_MAX];
    struct sharing sharing;
    struct slice slices[SLICES_MAX], whole;
    size_t slice_count;
    double now_s;
};

static void cut(struct game *game)
{
    size_t *count = &game->sharing.device_count;
    while (game->players[*count].rate > 0)
        ++*count;
    for (double done = 0; done < 1;) {
        const double share =
            game->slice_count == SLICES_MAX - 2 ? 1 : sharing_next_share(*count, done);
        game->slices[game->slice_count++].share = fmin(share, 1 - done);
        done += share;
    }
    game->whole.share = 1;
    game->now_s = 1;
}

/* Returns when the device next acts. */
static double take_turn(struct game *game, size_t index)
{
    struct player *player = &game->players[index];
    struct sharing *sharing = &game->sharing;
    if (sharing->devices[index].is_gone)
        return INFINITY;
    if (player->done_at_s > 0)
        return player->done_at_s;
    double retry_s;
    const int slice = sharing_claim(sharing, index, game->now_s, &retry_s);
    if (slice == NO_SLICE)
        return retry_s;
    player->done_at_s =
        game->now_s + player->slice_cost_s + WORK * sharing->slices[slice].share / player->rate;
    if (player->hangs_at_s > 0 && player->done_at_s > player->hangs_at_s)
        player->done_at_s = INFINITY;
    return player->done_at_s;
}

static void end_slices(struct game *game)
{
    for (size_t i = 0; i < game->sharing.device_count; i++) {
        struct player *player = &game->players[i];
        if (player->done_at_s == 0 || player->done_at_s > game->now_s)
            continue;
        player->done_at_s = 0;
        if (player->fails_at_s > 0 && game->now_s > player->fails_at_s)
            sharing_drop(&game->sharing, i);
        else
            sharing_finish(&game->sharing, i, game->now_s);
    }
}

/* Returns the task's rate. */
static double play_task(struct game *game)
{
    struct sharing *sharing = &game->sharing;
    if (game->slice_count == 0)
        cut(game);
    const double start_s = game->now_s;
    const bool is_whole = WORK <= sharing->alone_work;
    sharing_begin(sharing, is_whole ? &game->whole : game->slices, is_whole ? 1 : game->slice_count,
                  WORK, start_s);
    while (sharing->done_count < sharing->slice_count) {
        double next_s = INFINITY;
        for (size_t i = 0; i < sharing->device_count; i++)
            next_s = fmin(next_s, take_turn(game, i));
        assert_true(isfinite(next_s));
        game->now_s = next_s;
        end_slices(game);
    }
    double shares = 0;
    for (size_t i = 0; i < sharing->device_count; i++)
        shares += sharing->devices[i].share;
    assert_float_equal(shares, 1, 1e-6);
    return WORK / (game->now_s - start_s);
}

static double settled_rate(struct game *game)
{
    for (int task = 0; task < 8; task++)
        play_task(game);
    return play_task(game);
}

static void like_devices_reach_nearly_their_sum(void **state)
{
    (void)state;
    for (size_t count = 2; count < TEAM_MAX; count++) {
        struct game game = {0};
        double sum = 0;
        for (size_t i = 0; i < count; i++)
            sum += game.players[i].rate = 1e9 * (1 + 0.05 * (double)(i % 3));
        assert_true(play_task(&game) > 0.9 * sum);
        assert_true(settled_rate(&game) > 0.9 * sum);
    }
}

static void a_slow_device_costs_nothing_wherever_it_stands(void **state)
{
    (void)state;
    for (int octave = 0; octave < 16; octave++)
        for (size_t fast = 0; fast < 2; fast++) {
            struct game game = {0};
            game.players[fast].rate = 1e9;
            game.players[1 - fast].rate = ldexp(1e9, -octave);
            assert_true(play_task(&game) > 0.97e9);
            assert_true(settled_rate(&game) > 0.97e9);
        }
}

static void slices_that_cost_more_than_they_gain_are_given_up(void **state)
{
    (void)state;
    struct game game = {.players = {{1e9, .slice_cost_s = 0.05}, {.rate = 5e7}}};
    assert_true(play_task(&game) < 0.9e9);
    assert_true(settled_rate(&game) > 0.99 * WORK / 1.05);
}

static void the_rest_finish_for_a_device_that_fails_or_hangs(void **state)
{
    (void)state;
    for (int tenths = 1; tenths < 20; tenths++)
        for (size_t victim = 0; victim < 2; victim++)
            for (int hangs = 0; hangs < 2; hangs++) {
                struct game game = {.players = {{.rate = 1e9}, {.rate = 1e9}}};
                struct player *player = &game.players[victim];
                *(hangs ? &player->hangs_at_s : &player->fails_at_s) = 1 + 0.1 * tenths;
                assert_true(settled_rate(&game) > 0.97e9);
                assert_true(game.sharing.devices[victim].share == 0);
            }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(like_devices_reach_nearly_their_sum),
        cmocka_unit_test(a_slow_device_costs_nothing_wherever_it_stands),
        cmocka_unit_test(slices_that_cost_more_than_they_gain_are_given_up),
        cmocka_unit_test(the_rest_finish_for_a_device_that_fails_or_hangs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
