/* The SDK's pinned forecasts against a real server's, over random commands.
 *
 * They may differ in one case, which is kept out here and shown in forecasts_test.c: the server
 * closes an explicit window once its regions have moved and come to rest, and the SDK cannot see
 * that. So the hands move only in the rounds whose explicit actions are all held open. */
#include <stdio.h>
#include <stdlib.h>

#include "base/buffer.h"
#include "sixphase/v1/analyzer.pb-c.h"
#include "tests/client/sdk/game.h"
#include "tests/support/random.h"

#define PICK(round, choices) ((choices)[random_below(&(round)->random, SPI_COUNT(choices))])

enum {
    CHARACTERS = 2,
    LINE_SIZE = 256
};

typedef struct trial {
    test_game *game;
    test_random random;
    bool moving;
    uint32_t session_flags;
    double times[CHARACTERS];
    sp_action last_action;
    spi_buffer ours[CHARACTERS]; /* a line for each forecast that the game saw */
    spi_buffer theirs[CHARACTERS];
    size_t withdrawals;
} trial;

static void write_down(spi_buffer *lines, sp_forecast seen) {
    char line[LINE_SIZE] = {0};
    snprintf(line, sizeof line, "%s %s %d #%u %a %a %a %a %a withdrawn %u", seen.context,
             seen.region, (int)seen.montage, seen.strike, seen.stroke_start, seen.peak_time,
             seen.stroke_end, (double)seen.strength, (double)seen.spread, seen.withdrawn);
    ck_assert(spi_buffer_append(lines, line, sizeof line));
}

/* Learned forecasts overtake no pinned ones on the wire, but do in the SDK, so they are left out.
 */
static bool is_pinned(const char *context) {
    return strcmp(context, "jab") == 0 || strcmp(context, "flurry") == 0;
}

static void overhear(void *user, const uint8_t *bytes, size_t size) {
    trial *round = user;
    Sixphase__V1__TickReply *reply = sixphase__v1__tick_reply__unpack(NULL, size, bytes);
    for (size_t i = 0; i < reply->n_forecasts; i++) {
        const Sixphase__V1__Forecast *sent = reply->forecasts[i];
        if (is_pinned(sent->context)) {
            write_down(&round->theirs[sent->character],
                       (sp_forecast){sent->region, sent->context, sent->montage, sent->stroke_start,
                                     sent->peak_time, sent->stroke_end, sent->strength,
                                     sent->spread, sent->strike, (uint32_t)sent->withdrawn});
        }
    }
    sixphase__v1__tick_reply__free_unpacked(reply, NULL);
}

static void take_events(trial *round) {
    sp_event event;
    while (sp_poll(round->game->client, &event, 1, sizeof event) == 1) {
        ck_assert_int_ne(event.kind, SP_EVENT_DISCONNECTED);
        if (event.kind == SP_EVENT_FORECAST && is_pinned(event.forecast.context)) {
            write_down(&round->ours[event.character], event.forecast);
            round->withdrawals += event.forecast.withdrawn;
        }
    }
}

/* Often the last one again, which may be an echo. */
static const sp_action *random_action(trial *round) {
    static const char *const contexts[] = {"jab", "flurry", "flurry", "wave", NULL};
    static const char *const regions[] = {"right", "left"};
    static const float rates[] = {0, 0, 0.3f, 1.7f, 5000};
    static const float positions[] = {0, 0, 0.3f, 0.5f};
    if (!round->last_action.size || random_below(&round->random, 3) > 0) {
        round->last_action = (sp_action){
            .size = sizeof(sp_action),
            .flags = round->moving ? SP_ACTION_HOLD_OPEN : random_below(&round->random, 2),
        };
        round->last_action.context = PICK(round, contexts);
        round->last_action.regions = &PICK(round, regions);
        round->last_action.region_count = random_below(&round->random, 2);
        round->last_action.play_rate = PICK(round, rates);
        round->last_action.position = PICK(round, positions);
    }
    return &round->last_action;
}

static sp_status report_boundary(trial *round, uint64_t id, uint32_t montages) {
    static const float rates[] = {0, 0.5f, 1, 2.1f, 1e-6f};
    static sp_status (*const enders[])(sp_client *, uint64_t, uint64_t) = {
        sp_end_montage, sp_interrupt_montage, sp_blend_out_montage};
    sp_client *client = round->game->client;
    uint64_t montage = random_below(&round->random, montages);
    switch (random_below(&round->random, 10)) {
    case 0:
    case 1:
        return sp_start_action(client, id, random_action(round));
    case 2:
        return montage ? sp_cancel_action(client, id) : sp_end_action(client, id);
    case 3:
        return PICK(round, enders)(client, id, montage);
    case 4:
    case 5:
    case 6:
        return sp_set_montage_rate(client, id, montage, PICK(round, rates));
    default:
        return sp_start_montage(client, id, montage, random_action(round));
    }
}

static sp_status submit(trial *round, uint64_t id) {
    static const double steps[] = {0, 1 / 60.0, 1 / 60.0, 1 / 60.0, 0.0331, 0.0417, 0.11, 2.6};
    double time = round->times[id] += PICK(round, steps);
    const float positions[6] = {round->moving ? reach_at((int)(time * 60) % 60) : 0};
    return sp_submit_snapshot(
        round->game->client, id,
        SP_WITH(sp_snapshot, .time = time, .bone_count = 2, .positions = positions));
}

static sp_status open_one(trial *round, uint64_t id) {
    round->times[id] = random_between(&round->random, -10, 1000);
    return sp_open(round->game->client, id,
                   SP_WITH(sp_session, .flags = round->session_flags, .profile = "hands"));
}

static void take_turn(trial *round, uint64_t id) {
    test_game *game = round->game;
    uint32_t dice = random_below(&round->random, 200);
    if (dice == 0) {
        assert_ok(game, sp_close(game->client, id));
    }
    if (dice < 2) {
        assert_ok(game, open_one(round, id));
    } else if (dice < 4) {
        assert_ok(game, sp_reset(game->client, id));
        round->times[id] -= 3;
    } else if (dice < 7) { /* past the limits of queued boundaries and of open montages */
        for (int i = 0; i < 40; i++) {
            assert_ok(game, report_boundary(round, id, 60));
        }
    } else if (dice < 80) {
        assert_ok(game, report_boundary(round, id, 3));
    } else if (dice < 130 && round->session_flags) {
        assert_ok(game, sp_advance(game->client, id, round->times[id] - (dice < 90 ? 0.01 : 0)));
    } else {
        assert_ok(game, submit(round, id));
    }
    if (dice % 8 == 0) {
        assert_ok(game, sp_flush(game->client));
        take_events(round);
    }
}

static int compare_lines(const void *left, const void *right) {
    return strcmp(left, right);
}

/* Before a reset the SDK has acted on boundaries that the server then drops, so the same
 * withdrawals may come in another order. Each run of them is sorted. */
static void sort_withdrawals(spi_buffer *lines) {
    size_t run = 0;
    for (size_t at = 0; at <= lines->size; at += LINE_SIZE) {
        if (at == lines->size || strstr((char *)lines->bytes + at, "withdrawn 0")) {
            qsort(lines->bytes + run, (at - run) / LINE_SIZE, LINE_SIZE, compare_lines);
            run = at + LINE_SIZE;
        }
    }
}

static void assert_same(spi_buffer *ours, spi_buffer *theirs) {
    ck_assert_uint_gt(ours->size / LINE_SIZE, 300);
    ck_assert_uint_eq(ours->size, theirs->size);
    sort_withdrawals(ours);
    sort_withdrawals(theirs);
    for (size_t at = 0; at < ours->size; at += LINE_SIZE) {
        ck_assert_str_eq((char *)ours->bytes + at, (char *)theirs->bytes + at);
    }
    spi_buffer_free(ours);
    spi_buffer_free(theirs);
}

TEST_EACH(the_game_sees_the_servers_pinned_forecasts_once_each_and_to_the_bit, 8) {
    test_game *game = game_connect(NULL);
    trial round = {game, {(uint64_t)_i}, _i & 1, _i & 2 ? SP_SESSION_PREVIEW : 0};
    sp_profile profile = pinning_profile();
    profile.flags = _i & 4 ? SP_PROFILE_ONLY_DURING_ACTION : 0;
    assert_ok(game, sp_define_profile(game->client, &profile));
    spi_client_set_reply_hook(game->client, overhear, &round);
    for (uint64_t id = 0; id < CHARACTERS; id++) {
        assert_ok(game, open_one(&round, id));
    }
    for (int turn = 0; turn < 6000; turn++) {
        take_turn(&round, random_below(&round.random, CHARACTERS));
    }
    for (uint64_t id = 0; id < CHARACTERS; id++) {
        assert_ok(game, sp_close(game->client, id));
    }
    assert_ok(game, sp_flush(game->client));
    do {
        ck_assert(spi_client_wait(game->client, 60000));
        take_events(&round);
    } while (spi_client_tick_counts(game->client).answered <
             spi_client_tick_counts(game->client).sent);
    ck_assert_uint_gt(round.withdrawals, 100);
    for (size_t id = 0; id < CHARACTERS; id++) {
        assert_same(&round.ours[id], &round.theirs[id]);
    }
    game_finish(game);
}
