/* Plays seeded worlds through the core, and prints all that they say. Every build of one revision
 * of the analyzer must print the same. It needs no library but C's, so that it cross-compiles. */
#include <stdio.h>
#include <stdlib.h>

#include "tests/portable/player.h"
#include "tests/portable/profiles.h"
#include "tests/portable/transcript.h"

enum {
    DEFAULT_WORLDS = 10,
    PLAYERS = 2 * PROFILE_COUNT,
    SECONDS = 20, /* of each world */
};

static void require(bool holds, const char *otherwise) {
    if (!holds) {
        fprintf(stderr, "portable: %s\n", otherwise);
        exit(1);
    }
}

/* Frames are even in half of the worlds. Any may have a hitch. */
static double next_frame(uint32_t seed, test_random *random) {
    static const double rates[] = {60, 30, 144, 20, 90};
    double seconds = 1 / rates[seed % SPI_COUNT(rates)];
    if (random_between(random, 0, 15) < seconds) {
        return random_between(random, 0.1, 0.6);
    }
    return seed % 2 ? seconds * random_between(random, 0.7, 1.3) : seconds;
}

static void play_frames(spi_world *world, player *players, uint32_t seed, test_random *random) {
    double start = seed % 3 ? random_between(random, -1e3, 1e6) : 0;
    for (double played = 0; played < SECONDS;) {
        double seconds = next_frame(seed, random);
        played += seconds;
        spi_world_begin_tick(world, played);
        for (size_t i = 0; i < PLAYERS; i++) {
            player_play(&players[i], start + played, seconds);
        }
        spi_world_end_tick(world);
    }
}

static void play_world(uint32_t seed, spi_profile *const *profiles, spi_sink sink) {
    printf("world %u\n", seed);
    test_random random = {seed};
    spi_error error;
    spi_world *world = spi_world_create(&(spi_world_options){sink, .seed = seed});
    require(world, "there is no memory for a world");

    spi_world_begin_tick(world, 0);
    for (size_t i = 0; i < PROFILE_COUNT; i++) {
        require(spi_world_define_profile(world, profile_specs[i], &error) == SP_OK, error.message);
    }
    player players[PLAYERS];
    for (size_t i = 0; i < PLAYERS; i++) {
        players[i] = (player){world, profiles[i / 2], i + 1, {random_bits(&random)}};
        player_open(&players[i]);
    }
    spi_world_end_tick(world);

    play_frames(world, players, seed, &random);

    spi_world_begin_tick(world, 2 * SECONDS);
    for (size_t i = 0; i < PLAYERS; i++) {
        player_close(&players[i]);
    }
    spi_world_end_tick(world);
    spi_world_destroy(world);
}

int main(int argc, char **argv) {
    char *rest = "";
    long worlds = argc > 1 ? strtol(argv[1], &rest, 10) : DEFAULT_WORLDS;
    require(argc <= 2 && !*rest && worlds > 0 && worlds <= INT32_MAX, "usage: portable [WORLDS]");

    spi_error error;
    spi_profile *profiles[PROFILE_COUNT];
    for (size_t i = 0; i < PROFILE_COUNT; i++) {
        sp_status status = spi_profile_create(profile_specs[i], NULL, &profiles[i], &error);
        require(status == SP_OK, error.message);
    }
    transcript said = {0};
    for (uint32_t seed = 0; seed < (uint32_t)worlds; seed++) {
        play_world(seed, profiles, transcript_sink(&said));
    }
    for (size_t i = 0; i < PROFILE_COUNT; i++) {
        spi_profile_release(profiles[i]);
    }
    const char *lacking = transcript_lacks(&said);
    spi_fail(&error, "the worlds did not show %s; play more", lacking ? lacking : "");
    require(!lacking, error.message);
    require(fflush(stdout) == 0 && !ferror(stdout), "the transcript could not be written");
    return 0;
}
