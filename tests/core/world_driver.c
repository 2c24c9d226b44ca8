#include "tests/core/world_driver.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

sp_profile arm_profile(void) {
    static const sp_point hand = {"hand_r"};
    static const sp_region arm = {.name = "arm", .points = &hand, .point_count = 1};
    return (sp_profile){.name = "arm", .height = HEIGHT, .regions = &arm, .region_count = 1};
}

static void keep(void *log, const sp_event *event) {
    event_log_add(log, event);
}

test_game *game_with_options(spi_world_options options) {
    test_game *game = calloc(1, sizeof *game);
    options.sink = (spi_sink){keep, &game->log};
    game->world = spi_world_create(&options);
    game->character = 1;
    return game;
}

test_game *game_with(sp_profile profile) {
    test_game *game = game_with_options((spi_world_options){0});
    sp_status status = spi_world_define_profile(game->world, &profile, &game->error);
    ck_assert_msg(status == SP_OK, "%s", game->error.message);
    ck_assert_int_eq(game_try_open(game, (spi_open){profile.name}), SP_OK);
    event_log_clear(&game->log);
    return game;
}

void game_end(test_game *game) {
    spi_world_destroy(game->world);
    event_log_free(&game->log);
    free(game);
}

sp_status game_try(test_game *game, spi_command command) {
    command.character = game->character;
    sp_status status = spi_world_run(game->world, &command, &game->error);
    if (!game->holds_ticks) {
        spi_world_end_tick(game->world);
    }
    return status;
}

sp_status game_try_open(test_game *game, spi_open open) {
    return game_try(game, (spi_command){SPI_COMMAND_OPEN, .open = open});
}

void game_run(test_game *game, spi_command command) {
    if (game_try(game, command) != SP_OK) {
        ck_abort_msg("%s", game->error.message);
    }
}

void game_snapshot(test_game *game, spi_snapshot snapshot) {
    game_run(game, (spi_command){SPI_COMMAND_SNAPSHOT, .snapshot = snapshot});
}

void game_pose(test_game *game, double time, double x) {
    const float hand[] = {(float)x, 20, 120};
    game_snapshot(game, (spi_snapshot){.time = time, .positions = hand, .position_count = 3});
}

void game_play(test_game *game, motion *x, double from, double to) {
    for (long frame = lround(from * 60); frame < lround(to * 60); frame++) {
        game_pose(game, (double)frame / 60, x((double)frame / 60));
    }
}

void game_boundary(test_game *game, spi_boundary_spec boundary) {
    game_run(game, (spi_command){SPI_COMMAND_BOUNDARY, .boundary = boundary});
}

static const char *word_for(const sp_event *event, const char *region) {
    static const char *const stages[] = {"", "O", "A", "P", "B", "R", "S"};
    static const char *const reasons[] = {
        "", "(settled)", "(new action)", "(cancelled)", "(window closed)", "(reset)", "(closed)"};
    if (event->kind == SP_EVENT_RESPONSE && (!region || !strcmp(region, event->response.region))) {
        return stages[event->response.stage];
    }
    if (event->kind == SP_EVENT_CYCLE_END &&
        (!region || !strcmp(region, event->cycle_end.region))) {
        return reasons[event->cycle_end.reason];
    }
    return "";
}

const char *game_story(test_game *game, const char *region) {
    size_t size = 0;
    game->story[0] = '\0';
    for (size_t i = 0; i < game->log.count; i++) {
        const char *word = word_for(&game->log.events[i], region);
        size -= word[0] == 'R' && size > 0 && game->story[size - 1] == 'S';
        size += (size_t)snprintf(game->story + size, sizeof game->story - size, "%s", word);
        ck_assert_uint_lt(size, sizeof game->story);
    }
    return game->story;
}

const sp_response *game_response(const test_game *game, sp_stage stage, size_t nth) {
    for (size_t i = 0; i < game->log.count; i++) {
        const sp_event *event = &game->log.events[i];
        if (event->kind == SP_EVENT_RESPONSE && event->response.stage == stage && nth-- == 0) {
            return &event->response;
        }
    }
    ck_abort_msg("there are too few responses of stage %d", (int)stage);
    abort();
}

const sp_cycle_end *game_cycle_end(const test_game *game, size_t nth) {
    for (size_t i = 0; i < game->log.count; i++) {
        if (game->log.events[i].kind == SP_EVENT_CYCLE_END && nth-- == 0) {
            return &game->log.events[i].cycle_end;
        }
    }
    ck_abort_msg("too few cycles ended");
    abort();
}
