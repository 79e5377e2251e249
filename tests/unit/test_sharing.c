/* The sharing of slices, played out in made-up time on devices of known speed. */
#include <math.h>

#include "library/sharing.h"
#include "support/basics.h"
#include "tests/support/test.h"

static const double WORK = 1e9;

struct player {
    double rate, slice_cost_s;
    double fails_at_s, hangs_at_s; /* 0 is never */
    double done_at_s, took_s;      /* of the slice in hand; 0 if it is idle */
    int slices_taken;
};

struct game {
    struct player players[TEAM_MAX];
    struct sharing sharing;
    struct slice slices[SLICES_MAX];
    double now_s;
};

static void cut(struct game *game)
{
    struct sharing *sharing = &game->sharing;
    while (game->players[sharing->device_count].rate > 0)
        sharing->device_count++;
    sharing->slices = game->slices;
    game->slices[sharing->slice_count++].share = 1;
    for (double done = 0; done < 1;) {
        const double share = sharing->slice_count == SLICES_MAX - 1
                                 ? 1
                                 : sharing_next_share(sharing->device_count, done);
        game->slices[sharing->slice_count++].share = fmin(share, 1 - done);
        done += share;
    }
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
    player->slices_taken++;
    player->took_s = player->slice_cost_s + WORK * sharing->slices[slice].share / player->rate;
    player->done_at_s = game->now_s + player->took_s;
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
            sharing_finish(&game->sharing, i, game->now_s, player->took_s);
    }
}

/* Returns the task's rate. */
static double play_task(struct game *game)
{
    struct sharing *sharing = &game->sharing;
    if (!sharing->slices)
        cut(game);
    const double start_s = game->now_s;
    sharing_plan(sharing, WORK);
    sharing_begin(sharing, start_s);
    while (sharing->is_running) {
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

static void a_favourite_with_a_weak_helper_works_as_if_alone(void **state)
{
    (void)state;
    struct game game = {.players = {{1e9, .slice_cost_s = 0.05}, {.rate = 1e9 / 12}},
                        .sharing.has_favourite = true};
    for (int task = 0; task < 40; task++)
        assert_true(play_task(&game) > 0.9999 * WORK / 1.05);
    assert_int_equal(game.players[0].slices_taken, 40);
    assert_in_range(game.players[1].slices_taken, 2, 3); /* one is at a retrial */
}

static void a_wrong_favourite_costs_nothing_and_a_strong_helper_gains(void **state)
{
    (void)state;
    for (int octave = -2; octave < 12; octave++) {
        const double helper_rate = ldexp(1e9, octave);
        struct game game = {.players = {{.rate = 1e9}, {.rate = helper_rate}},
                            .sharing.has_favourite = true};
        assert_true(play_task(&game) > 0.97 * fmax(1e9, helper_rate));
        const double rate = settled_rate(&game);
        assert_true(rate > 0.97 * helper_rate && rate > 0.88 * (1e9 + helper_rate));
    }
}

static void a_favourite_leads_until_sharing_would_repay_the_loading(void **state)
{
    (void)state;
    struct game game = {.players = {{.rate = 1e9}, {.rate = 5e8}},
                        .sharing = {.has_favourite = true, .loading_s = 1.9}};
    for (int task = 0; task < 6; task++) /* each would have been a third of a second shorter */
        assert_true(play_task(&game) < 1.01e9);
    play_task(&game);
    assert_false(game.sharing.is_led);
}

static void a_cold_start_does_not_cost_a_favourite_its_lead(void **state)
{
    (void)state;
    struct game game = {.players = {{.rate = 1e9 / 1.5}, {.rate = 1e9 / 12}},
                        .sharing.has_favourite = true};
    play_task(&game);
    game.players[0].rate = 1e9;
    settled_rate(&game);
    assert_true(game.sharing.has_favourite);
}

static void a_helper_lets_its_leader_start_unless_it_would_soon_be_done(void **state)
{
    (void)state;
    const struct {
        double leader_rate, helper_rate, tasks, helper_share;
        int helper_slices;
    } cases[] = {
        {2e9, 1e10, 1, 1, 7},  /* all the work takes it 0.1 s */
        {2e9, 1e10, 20, 0, 1}, /* it only learns its speed */
        {1e8, 1e10, 20, 1, 7}, /* the leader is overdue */
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct game game = {
            .players = {{.rate = cases[i].leader_rate}, {.rate = cases[i].helper_rate}},
            .sharing = {.has_favourite = true, .starting_work = cases[i].tasks * WORK}};
        play_task(&game);
        assert_float_equal(game.sharing.devices[1].share, cases[i].helper_share, 1e-6);
        assert_int_equal(game.players[1].slices_taken, cases[i].helper_slices);
    }
}

static void a_helper_waits_no_longer_once_its_leader_has_answered_or_failed(void **state)
{
    (void)state;
    for (int fails = 0; fails < 2; fails++) {
        struct game game = {.players = {{2e9, .fails_at_s = fails}, {.rate = 2e9}},
                            .sharing = {.has_favourite = true, .starting_work = 20 * WORK}};
        assert_true(play_task(&game) > 0.97 * (fails ? 1e9 : 2e9));
        assert_true(settled_rate(&game) > 0.9 * (fails ? 2e9 : 4e9));
    }
    for (int leads = 0; leads < 2; leads++) { /* its answer was to a part, or to the whole */
        struct game game = {
            .players = {{.rate = 2e9}, {.rate = 1e10}},
            .sharing = {.has_favourite = leads, .starting_work = 20 * WORK, .loading_s = 100}};
        play_task(&game);
        assert_true(play_task(&game) > 0.97e10);
    }
}

static void a_stall_does_not_make_the_slower_device_the_leader(void **state)
{
    (void)state;
    struct game game = {.players = {{.rate = 1e9}, {.rate = 2.5e8}}};
    settled_rate(&game);
    game.players[0].slice_cost_s = 30;
    play_task(&game);
    game.players[0].slice_cost_s = 0;
    while (game.now_s < 45)
        play_task(&game);
    assert_true(play_task(&game) > 1e9);
}

static void a_device_that_was_slow_for_a_time_is_tried_again(void **state)
{
    (void)state;
    struct game game = {.players = {{.rate = 1e9}, {.rate = 7e7}}};
    settled_rate(&game);
    assert_true(game.sharing.is_led);
    game.players[1].rate = 1e9;
    settled_rate(&game);
    assert_true(settled_rate(&game) > 1.8e9);
}

static void the_rest_finish_for_a_device_that_fails_or_hangs(void **state)
{
    (void)state;
    for (int tenths = 1; tenths < 20; tenths++)
        for (int form = 0; form < 8; form++) {
            const size_t victim = form & 1;
            struct game game = {.players = {{.rate = 1e9}, {.rate = 1e9}},
                                .sharing.has_favourite = form & 2};
            struct player *player = &game.players[victim];
            *(form & 4 ? &player->hangs_at_s : &player->fails_at_s) = 1 + 0.1 * tenths;
            assert_true(settled_rate(&game) > 0.97e9);
            assert_true(game.sharing.devices[victim].share == 0);
        }
}

static void a_helper_that_stands_by_takes_over_from_its_leader(void **state)
{
    (void)state;
    for (int hangs = 0; hangs < 2; hangs++) {
        struct game game = {.players = {{.rate = 1e9}, {.rate = 1e7}},
                            .sharing.has_favourite = true};
        *(hangs ? &game.players->hangs_at_s : &game.players->fails_at_s) = 6.5;
        assert_true(settled_rate(&game) > 0.97e7);
        assert_true(game.sharing.devices[0].share == 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(like_devices_reach_nearly_their_sum),
        cmocka_unit_test(a_slow_device_costs_nothing_wherever_it_stands),
        cmocka_unit_test(slices_that_cost_more_than_they_gain_are_given_up),
        cmocka_unit_test(a_favourite_with_a_weak_helper_works_as_if_alone),
        cmocka_unit_test(a_wrong_favourite_costs_nothing_and_a_strong_helper_gains),
        cmocka_unit_test(a_favourite_leads_until_sharing_would_repay_the_loading),
        cmocka_unit_test(a_cold_start_does_not_cost_a_favourite_its_lead),
        cmocka_unit_test(a_helper_lets_its_leader_start_unless_it_would_soon_be_done),
        cmocka_unit_test(a_helper_waits_no_longer_once_its_leader_has_answered_or_failed),
        cmocka_unit_test(a_stall_does_not_make_the_slower_device_the_leader),
        cmocka_unit_test(a_device_that_was_slow_for_a_time_is_tried_again),
        cmocka_unit_test(the_rest_finish_for_a_device_that_fails_or_hangs),
        cmocka_unit_test(a_helper_that_stands_by_takes_over_from_its_leader),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
