/* A match on a server that records, and what the tools say of it. */
#include <glob.h>
#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/settings.h"
#include "tests/client/cli/program.h"
#include "tests/client/sdk/game.h"

enum {
    FIGHTERS = 100,
    BONES = 12,
    HERTZ = 60,
    MATCH_SECONDS = 20 * 60,
};

static test_program program;
static char folder[] = "/tmp/sixphase-test-XXXXXX";

static void define_fighter(test_game *game) {
    static const sp_point points[] = {{"pelvis"}, {"head"},   {"hand_l"}, {"hand_r", {60}},
                                      {"foot_l"}, {"ball_l"}, {"foot_r"}, {"ball_r"}};
    static const char *const names[] = {"torso", "head", "left", "sword", "left_leg", "right_leg"};
    sp_region regions[SPI_COUNT(names)];
    for (size_t i = 0; i < SPI_COUNT(names); i++) {
        regions[i] = *SP_WITH(sp_region, .name = names[i], .points = &points[i < 5 ? i : 6],
                              .point_count = 1);
    }
    const sp_foot feet[] = {{sizeof(sp_foot), 2, &points[4], "left", "thigh_l", "calf_l"},
                            {sizeof(sp_foot), 2, &points[6], "right", "thigh_r", "calf_r"}};
    const sp_hit *hit = SP_WITH(sp_hit, .region = "sword", .open = 0.2f, .close = 0.4f);
    const sp_pinned_action *slash =
        SP_WITH(sp_pinned_action, .context = "slash", .hits = hit, .hit_count = 1);
    assert_ok(game, sp_define_profile(game->client,
                                      SP_WITH(sp_profile, .name = "fighter",
                                              .flags = SP_PROFILE_PLANT_FEET, .regions = regions,
                                              .region_count = SPI_COUNT(regions), .feet = feet,
                                              .foot_count = 2, .actions = slash, .action_count = 1,
                                              .rate_mode = SP_RATE_MODE_MEASURED)));
}

/* It walks, swings every limb, and slashes once a second. */
static void fight(test_game *game, uint64_t id) {
    static const float heights[BONES] = {95, 165, 110, 110, 8, 2, 8, 2, 90, 50, 90, 50};
    double time = 1 + (double)game->frame / HERTZ;
    float positions[BONES][3];
    float rotations[BONES][4];
    for (int bone = 0; bone < BONES; bone++) {
        double phase = 2 * M_PI * time + (double)id + (bone & 2 ? M_PI : 0);
        float swing = (float)sin(phase);
        float lift = 10 * fmaxf((float)cos(phase), 0);
        memcpy(positions[bone], (float[]){30 * swing, 10, heights[bone] + lift}, sizeof *positions);
        memcpy(rotations[bone], (float[]){0, 0, sinf(swing), cosf(swing)}, sizeof *rotations);
    }
    if ((id + (uint64_t)game->frame) % HERTZ == 0) {
        assert_ok(game, sp_start_action(game->client, id, SP_WITH(sp_action, .context = "slash")));
    }
    const sp_component component = {.position = {120 * time, (double)id}};
    assert_ok(game, sp_submit_snapshot(game->client, id,
                                       SP_WITH(sp_snapshot, .time = time, .applied_rate = 1,
                                               .bone_count = BONES, .positions = *positions,
                                               .rotations = *rotations, .component = &component)));
    assert_ok(game, sp_request_play_rate(game->client, id,
                                         SP_WITH(sp_locomotion, .speed = 120, .gait = 1)));
}

static void fight_until(test_game *game, int frame) {
    for (; game->frame < frame; game->frame++) {
        for (uint64_t id = 1; id <= FIGHTERS; id++) {
            fight(game, id);
        }
        game_sync(game);
    }
}

static test_game *start_match(const char *const *server_flags) {
    ck_assert_ptr_nonnull(mkdtemp(folder));
    test_game *game = game_connect(server_flags);
    setenv("SIXPHASE_SERVER", game->server.address, 1);
    define_fighter(game);
    for (uint64_t id = 1; id <= FIGHTERS; id++) {
        assert_ok(game, sp_open(game->client, id, SP_WITH(sp_session, .profile = "fighter")));
    }
    game_sync(game);
    return game;
}

static void assert_prints(const char *const *arguments, const char *words) {
    ck_assert_int_eq(program_run(&program, arguments), 0);
    assert_contains(program.output, words);
}

static const char *only_recording(void) {
    static char path[256];
    snprintf(path, sizeof path, "%s/*", folder);
    glob_t paths;
    ck_assert_int_eq(glob(path, 0, NULL, &paths), 0);
    ck_assert_uint_eq(paths.gl_pathc, 1);
    snprintf(path, sizeof path, "%s", paths.gl_pathv[0]);
    globfree(&paths);
    return path;
}

static void remove_folder(void) {
    ck_assert_int_eq(unlink(only_recording()), 0);
    ck_assert_int_eq(rmdir(folder), 0);
}

TEST(the_defaults_hold_a_long_match_twice_over) {
    const int seconds = 2;
    test_game *game = start_match(ARGUMENTS("--record", folder));
    fight_until(game, seconds * HERTZ);
    ck_assert_uint_ge(game->log.counts[SP_EVENT_HIT_WINDOW], 2 * (size_t)FIGHTERS);
    ck_assert_uint_ge(game->log.counts[SP_EVENT_FOOT_OFFSET], (size_t)FIGHTERS * HERTZ);
    assert_prints(ARGUMENTS("sessions"), " so far");
    game_finish(game);

    struct stat status;
    ck_assert_int_eq(stat(only_recording(), &status), 0);
    remove_folder();
    size_t match_mib = (size_t)status.st_size * (size_t)(MATCH_SECONDS / seconds) >> 20;
    printf("A match of 20 minutes takes %zu MiB\n", match_mib);
    spi_settings defaults;
    ck_assert(spi_settings_parse(&defaults, (const char *const[]){NULL}, NULL));
    ck_assert_uint_ge(defaults.record_world_mib, 2 * match_mib);
    ck_assert_uint_ge(defaults.record_total_mib, 2 * defaults.record_world_mib);
}

TEST(every_tool_says_when_and_why_a_recording_ended) {
    static test_program watcher;
    const char *cause = "the file reached --record-world-mib";
    test_game *game = start_match(ARGUMENTS("--record", folder, "--record-world-mib", "1"));
    program_start(&watcher, ARGUMENTS("watch", "7"));
    program_await(&watcher, "Watching");
    fight_until(game, 30);
    assert_prints(ARGUMENTS("sessions"), "ended after 0:");
    assert_contains(program.output, cause);
    assert_prints(ARGUMENTS("sessions", "--json"), "\"recording\":{\"ended\":true");
    assert_prints(ARGUMENTS("show", "7"), "Recording     ended after 0:");
    assert_ok(game, sp_close(game->client, 7));
    game_sync(game);
    ck_assert_int_eq(program_finish(&watcher), 0);
    const char *told = strstr(watcher.output, "ended after 0:");
    ck_assert(told && strstr(told, cause) && !strstr(told + 1, "ended after"));
    game_finish(game);

    unsetenv("SIXPHASE_SERVER");
    assert_prints(ARGUMENTS("replay", only_recording()), "before its world did, after 0:");
    assert_contains(program.output, cause);
    assert_prints(ARGUMENTS("replay", only_recording(), "--json"), "\"ended_early\":\"the file");
    remove_folder();
}
