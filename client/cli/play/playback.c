#include "client/cli/play/playback.h"

#include <stdlib.h>

#include "base/clock.h"
#include "client/cli/play/link.h"
#include "proto/json/print.h"
#include "proto/messages/unpack.h"
#include "sixphase/v1/analyzer.pb-c.h"

enum {
    MAX_UNANSWERED = 64, /* ticks */
};

typedef struct clip_player {
    const spi_playback *playback;
    spi_character *character;
    spi_run *run;
    spi_link link;
    size_t rates_answered;
} clip_player;

static vec3s centre_of(const spi_clip_setup *setup, const spi_region *region, double time) {
    vec3s centre = {0};
    for (uint32_t i = 0; i < region->point_count; i++) {
        const spi_point *point = &region->points[i];
        centre = glms_vec3_muladds(spi_clip_setup_locate(setup, point, time), point->share, centre);
    }
    if (region->relative_to != SPI_NO_BONE) {
        spi_point base = {.bone = region->relative_to};
        centre = glms_vec3_sub(centre, spi_clip_setup_locate(setup, &base, time));
    }
    return centre;
}

static float distance_moved(const spi_clip_setup *setup, const spi_region *region, double from,
                            double to) {
    vec3s step = glms_vec3_sub(centre_of(setup, region, to), centre_of(setup, region, from));
    if (region->point_count == 0 || (region->world_space && region->relative_to == SPI_NO_BONE)) {
        spi_travel start = spi_performance_travel(&setup->performance, from);
        spi_travel end = spi_performance_travel(&setup->performance, to);
        for (int axis = 0; axis < 3; axis++) {
            step.raw[axis] += (float)(end.position[axis] - start.position[axis]);
        }
    }
    return glms_vec3_norm(step);
}

bool spi_measure_region_speeds(const spi_clip_setup *setup, spi_moment from, spi_moment to,
                               spi_run *run) {
    const spi_profile *profile = setup->profile;
    for (size_t i = 0; i < profile->region_count; i++) {
        const spi_region *region = &profile->regions[i];
        double speed =
            distance_moved(setup, region, from.clip_time, to.clip_time) / (to.time - from.time);
        spi_run_speed reading = {(from.time + to.time) / 2, (float)(speed / profile->height)};
        if (!spi_run_add_speed(run, region->name, reading)) {
            return false;
        }
    }
    return true;
}

static bool print_reply(spi_terminal *terminal, const Sixphase__V1__TickReply *reply) {
    char *line = spi_json_print(&reply->base);
    if (!line) {
        return false;
    }
    spi_print(terminal, "%s\n", line);
    free(line);
    return true;
}

static void print_bytes(void *user, const uint8_t *bytes, size_t size) {
    clip_player *player = user;
    Sixphase__V1__TickReply *reply =
        spi_unpack(&sixphase__v1__tick_reply__descriptor, NULL, size, bytes);
    if (!reply) {
        spi_link_fail(&player->link, "a reply from %s cannot be read",
                      spi_remote_address(player->playback->remote));
        return;
    }
    if (!print_reply(player->playback->json, reply)) {
        spi_link_fail(&player->link, "there is no memory to print a reply");
    }
    sixphase__v1__tick_reply__free_unpacked(reply, NULL);
}

/* Each tick asks for one rate, so the answers count off the ticks. */
static bool take_rate(clip_player *player, const sp_play_rate *answer) {
    const spi_character *character = player->character;
    size_t tick = player->rates_answered++;
    spi_moment now = spi_schedule_moment(character->schedule, tick);
    player->run->last_time = now.time;
    if (tick > 0 && !now.rewound &&
        !spi_measure_region_speeds(character->setup,
                                   spi_schedule_moment(character->schedule, tick - 1), now,
                                   player->run)) {
        return false;
    }
    float speed = spi_character_speed(character, now.clip_time) * player->run->meters_per_unit;
    return spi_run_add_rate(player->run, &(spi_run_rate){now.time, speed, *answer});
}

static bool take_event(void *user, const sp_event *event) {
    clip_player *player = user;
    return event->kind == SP_EVENT_PLAY_RATE ? take_rate(player, &event->play_rate)
                                             : spi_run_add_event(player->run, event);
}

static bool ignore_event(void *user, const sp_event *event) {
    (void)user;
    (void)event;
    return true;
}

/* At full speed, and by a copy of the character, which is then opened afresh. */
static void rehearse(spi_link *link, spi_character understudy) {
    const spi_schedule *schedule = understudy.schedule;
    spi_link_send(link, spi_character_open(&understudy, link->client));
    for (size_t tick = 0; tick < schedule->tick_count && !link->failed; tick++) {
        spi_link_send(link, spi_character_step(&understudy, link->client,
                                               spi_schedule_moment(schedule, tick)));
        spi_link_wait(link, 0, MAX_UNANSWERED - 1);
    }
    spi_link_wait(link, 0, 0);
}

static void perform(clip_player *player) {
    const spi_schedule *schedule = player->character->schedule;
    const spi_playback *playback = player->playback;
    spi_link *link = &player->link;
    double start = spi_clock_seconds();
    for (size_t tick = 0; tick < schedule->tick_count && !link->failed; tick++) {
        if (playback->watch && !playback->watch(playback->user, player->run)) {
            return;
        }
        spi_link_send(link, spi_character_step(player->character, link->client,
                                               spi_schedule_moment(schedule, tick)));
        double next = playback->fast ? 0 : start + (double)(tick + 1) / schedule->hertz;
        spi_link_wait(link, next, MAX_UNANSWERED - 1);
    }
}

/* No event names a region that never moves, or a foot that never lands. */
static bool begin_run(spi_run *run, const spi_character *character, spi_error *error) {
    const spi_clip_setup *setup = character->setup;
    const spi_profile *profile = setup->profile;
    *run = (spi_run){.first_time = setup->performance.first_time,
                     .last_time = setup->performance.first_time,
                     .meters_per_unit = profile->meters_per_unit,
                     .actions = character->schedule->actions,
                     .action_count = character->schedule->action_count};
    bool kept = true;
    for (size_t i = 0; kept && i < profile->region_count; i++) {
        kept = spi_run_add_region(run, profile->regions[i].name);
    }
    for (size_t i = 0; kept && i < profile->foot_count; i++) {
        kept = spi_run_add_foot(run, profile->feet[i].name);
    }
    return kept || spi_fail(error, "there is no memory for the profile's regions and feet");
}

bool spi_playback_run(const spi_playback *playback, spi_character *character, spi_run *run,
                      spi_error *error) {
    const spi_clip_setup *setup = character->setup;
    if (!begin_run(run, character, error)) {
        return false;
    }
    clip_player player = {playback, character, run,
                          .link = {playback->remote, ignore_event, &player, error}};
    spi_link *link = &player.link;
    if (!spi_link_open(link)) {
        return false;
    }
    sp_status status = spi_clip_setup_define(setup, link->client);
    if (status == SP_OK && character->schedule->rehearsed) {
        rehearse(link, *character);
    }
    link->take = take_event;
    if (playback->json) {
        spi_link_hear_replies(link, print_bytes);
    }
    spi_link_send(link, status == SP_OK ? spi_character_open(character, link->client) : status);
    spi_link_wait(link, 0, 0);
    perform(&player);
    if (!link->failed) {
        spi_link_send(link, sp_close(link->client, character->id));
        spi_link_wait(link, 0, 0);
    }
    return spi_link_close(link);
}
