/* The commands that are written in place have the bytes that protobuf-c gives them. */
#include <stdlib.h>
#include <string.h>

#include "client/sdk/remote/fast_commands.h"
#include "tests/server/services/messages.h"
#include "tests/support/random.h"
#include "tests/support/test.h"

static float any_number(test_random *random) {
    const double numbers[] = {0, 1, random_between(random, -1e6, 1e6)};
    return (float)numbers[random_below(random, 3)];
}

static uint64_t any_id(test_random *random) {
    uint32_t shift = random_below(random, 65);
    return shift == 64 ? 0 : random_bits(random) >> shift;
}

/* Of any length that a name may have, and often the longest. */
static char *any_name(test_random *random) {
    static char longest[SPI_MAX_NAME_SIZE + 1];
    memset(longest, 'n', SPI_MAX_NAME_SIZE);
    return longest + (random_below(random, 2) ? random_below(random, SPI_MAX_NAME_SIZE) : 0);
}

/* It gets just the room that it asks for, so that a write beyond that is caught. */
static void assert_written_as(spi_command command, Sixphase__V1__Command *message) {
    const Sixphase__V1__Tick *tick = TICK(COMMANDS(message));
    uint8_t *wanted = malloc(sixphase__v1__tick__get_packed_size(tick));
    uint8_t *written = malloc(spi_command_room(&command));
    ck_assert(wanted && written);
    size_t size = sixphase__v1__tick__pack(tick, wanted);
    command.character = message->character;
    ck_assert(spi_write_command(written, &command) == written + size &&
              !memcmp(written, wanted, size));
    free(written);
    free(wanted);
}

enum {
    MOST_NUMBERS = 4 * SPI_MAX_REQUIRED_BONES
};

static float *pick(float *picked, const float *numbers, size_t width, size_t bones,
                   const spi_bone_map *map) {
    for (size_t i = 0; i < width * bones; i++) {
        picked[i] = numbers[map ? width * map->index[i / width] + i % width : i];
    }
    return picked;
}

TEST(a_snapshot_is_written_as_its_required_bones) {
    test_random random = {1};
    static float numbers[MOST_NUMBERS + 2];
    static float picked[3][MOST_NUMBERS];
    for (size_t i = 0; i < SPI_COUNT(numbers); i++) {
        numbers[i] = any_number(&random);
    }
    double component[SPI_COMPONENT_COUNT] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
    for (int round = 0; round < 1000; round++) {
        size_t bones = round % 50 ? random_below(&random, 14) : SPI_MAX_REQUIRED_BONES;
        spi_bone_map map;
        for (size_t i = 0; i < bones; i++) {
            map.index[i] = (uint16_t)random_below(&random, SPI_MAX_REQUIRED_BONES);
        }
        uint64_t has = random_bits(&random);
        const spi_bone_map *named = has & 1 ? &map : NULL;
        spi_snapshot pose = {
            .time = any_number(&random),
            .bone_name_count = named ? SPI_MAX_REQUIRED_BONES : 0,
            .positions = numbers,
            .rotations = has & 2 ? numbers + 1 : NULL,
            .scales = has & 4 ? numbers + 2 : NULL,
            .component = has & 8 ? component : NULL,
            .component_count = has & 8 ? SPI_COMPONENT_COUNT : 0,
            .applied_rate = any_number(&random),
        };
        spi_profile profile = {.bone_count = (uint32_t)bones};
        assert_written_as((spi_command){SPI_COMMAND_SNAPSHOT, .snapshot = pose,
                                        .checked_for = &profile, .bones = &map},
                          SNAPSHOT(any_id(&random), .time = pose.time, .n_positions = 3 * bones,
                                   .positions = pick(picked[0], numbers, 3, bones, named),
                                   .n_rotations = has & 2 ? 4 * bones : 0,
                                   .rotations = pick(picked[1], numbers + 1, 4, bones, named),
                                   .n_scales = has & 4 ? 3 * bones : 0,
                                   .scales = pick(picked[2], numbers + 2, 3, bones, named),
                                   .n_component = pose.component_count, .component = component,
                                   .applied_rate = pose.applied_rate));
    }
}

TEST(a_boundary_names_its_regions_unless_it_means_all) {
    test_random random = {3};
    for (int round = 0; round < 1000; round++) {
        spi_region regions[SPI_MAX_REGIONS];
        spi_profile profile = {.regions = regions,
                               .region_count = random_below(&random, SPI_MAX_REGIONS + 1)};
        char *names[SPI_MAX_REGIONS];
        size_t named = 0;
        spi_region_set set = 0;
        for (uint32_t i = 0; i < profile.region_count; i++) {
            regions[i].name = names[named] = any_name(&random);
            if (random_below(&random, 8) > 0) {
                named++;
                set |= 1U << i;
            }
        }
        char *context = round % 3 ? any_name(&random) : NULL;
        spi_boundary_spec it = {SPI_START_ACTION + random_below(&random, SPI_RATE_CHANGE), context};
        it.montage = any_id(&random);
        it.play_rate = any_number(&random);
        it.blend_in = any_number(&random);
        it.position = any_number(&random);
        it.hold_open = random_below(&random, 2);
        assert_written_as((spi_command){SPI_COMMAND_BOUNDARY, .boundary = it,
                                        .checked_for = &profile, .regions = set},
                          BOUNDARY(any_id(&random), (Sixphase__V1__BoundaryKind)it.kind, context,
                                   it.montage, it.play_rate,
                                   named == profile.region_count ? 0 : named, names, it.blend_in,
                                   it.position, it.hold_open));
    }
}

TEST(every_other_command_is_written_whole) {
    test_random random = {2};
    char message[sizeof(spi_error)] = {0};
    memset(message, 'm', sizeof message - 1);
    for (int round = 0; round < 300; round++) {
        uint64_t id = any_id(&random);
        char *names[] = {any_name(&random), any_name(&random)};
        float f[4];
        for (size_t i = 0; i < SPI_COUNT(f); i++) {
            f[i] = any_number(&random);
        }
        bool flag = round % 2;
        assert_written_as(
            (spi_command){SPI_COMMAND_LOCOMOTION, .locomotion = {f[0], f[1], f[2], f[3]}},
            LOCOMOTION(id, f[0], f[1], f[2], f[3]));
        assert_written_as(
            (spi_command){SPI_COMMAND_OPEN, .open = {names[0], names[1], flag, f[0], f[1]}},
            OPEN(id, names[0], names[1], flag, f[0], f[1]));
        assert_written_as((spi_command){SPI_COMMAND_CLOSE}, CLOSE(id));
        assert_written_as((spi_command){SPI_COMMAND_RESET}, COMMAND(id, RESET, Reset, reset, ));
        assert_written_as((spi_command){SPI_COMMAND_ADVANCE, .advance_time = f[0]},
                          COMMAND(id, ADVANCE, Advance, advance, f[0]));
        assert_written_as((spi_command){SPI_COMMAND_POSE_SOURCE, .pose_source_bound = flag},
                          COMMAND(id, POSE_SOURCE, PoseSource, pose_source, flag));
        assert_written_as(
            (spi_command){SPI_COMMAND_CLIENT_REFUSAL, .client_refusal = {SP_STALE_TIME, message}},
            MESSAGE(Command, command, id, SIXPHASE__V1__COMMAND__KIND_CLIENT_REFUSAL,
                    .client_refusal =
                        MESSAGE(Refusal, refusal, .code = CODE(STALE_TIME), .message = message)));
    }
}
