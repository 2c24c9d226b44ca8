/* The commands that are written by hand have the bytes that nanopb gives them. */
#include <stdlib.h>
#include <string.h>

#include "client/sdk/encode_fields.h"
#include "client/sdk/fast_commands.h"
#include "sixphase/v1/analyzer.pb.h"
#include "tests/support/random.h"
#include "tests/support/test.h"

typedef struct posing {
    size_t bones;
    const spi_snapshot *pose;
    const spi_bone_map *map;
} posing;

static bool begin_packed(pb_ostream_t *stream, const pb_field_t *field, size_t size) {
    return pb_encode_tag(stream, PB_WT_STRING, field->tag) && pb_encode_varint(stream, size);
}

/* Writes the required bones' part of an array that has `width` numbers for each bone. */
static bool write_bones(pb_ostream_t *stream, const pb_field_t *field, const posing *given,
                        const float *numbers, size_t width) {
    size_t bones = given->bones;
    size_t bone_size = width * sizeof *numbers;
    if (!numbers || bones == 0) {
        return true;
    }
    bool written = begin_packed(stream, field, bones * bone_size);
    if (given->pose->bone_name_count == 0) {
        return written && pb_write(stream, (const pb_byte_t *)numbers, bones * bone_size);
    }
    for (size_t bone = 0; written && bone < bones; bone++) {
        const float *first = numbers + width * given->map->index[bone];
        written = pb_write(stream, (const pb_byte_t *)first, bone_size);
    }
    return written;
}

static bool write_positions(pb_ostream_t *stream, const pb_field_t *field, void *const *source) {
    const posing *given = *source;
    return write_bones(stream, field, given, given->pose->positions, 3);
}

static bool write_rotations(pb_ostream_t *stream, const pb_field_t *field, void *const *source) {
    const posing *given = *source;
    return write_bones(stream, field, given, given->pose->rotations, 4);
}

static bool write_scales(pb_ostream_t *stream, const pb_field_t *field, void *const *source) {
    const posing *given = *source;
    return write_bones(stream, field, given, given->pose->scales, 3);
}

static bool write_component(pb_ostream_t *stream, const pb_field_t *field, void *const *source) {
    const spi_snapshot *pose = *source;
    size_t size = pose->component_count * sizeof *pose->component;
    return size == 0 || (begin_packed(stream, field, size) &&
                         pb_write(stream, (const pb_byte_t *)pose->component, size));
}

static sixphase_v1_Snapshot snapshot_message(const posing *given) {
    const spi_snapshot *pose = given->pose;
    return (sixphase_v1_Snapshot){
        .time = pose->time,
        .positions = spi_written_field(write_positions, given),
        .rotations = spi_written_field(write_rotations, given),
        .scales = spi_written_field(write_scales, given),
        .component = spi_written_field(write_component, pose),
        .applied_rate = pose->applied_rate,
    };
}

static sixphase_v1_Locomotion locomotion_message(const spi_locomotion *locomotion) {
    return (sixphase_v1_Locomotion){
        .speed = locomotion->speed,
        .gait = locomotion->gait,
        .crouch = locomotion->crouch,
        .scale = locomotion->scale,
    };
}

static double any_number(test_random *random) {
    const double numbers[] = {0, -0.0, 1, random_between(random, -1e6, 1e6)};
    return numbers[random_below(random, 4)];
}

static uint64_t any_id(test_random *random) {
    uint32_t shift = random_below(random, 65);
    return shift == 64 ? 0 : random_bits(random) >> shift;
}

/* Just so much, so that a write beyond it is caught. */
static uint8_t *make_room(size_t size) {
    uint8_t *room = malloc(size);
    ck_assert_ptr_nonnull(room);
    return room;
}

/* Frees `written`. */
static void assert_written_as(uint8_t *written, const uint8_t *end,
                              const sixphase_v1_Command *command) {
    spi_buffer wanted = {0};
    pb_ostream_t stream = spi_appending_stream(&wanted);
    ck_assert(spi_write_message(&stream, sixphase_v1_Tick_commands_tag, sixphase_v1_Command_fields,
                                command));
    ck_assert(end == written + wanted.size && !memcmp(written, wanted.bytes, wanted.size));
    spi_buffer_free(&wanted);
    free(written);
}

TEST(a_snapshot_is_written_as_nanopb_writes_it) {
    test_random random = {1};
    static float numbers[4 * SPI_MAX_REQUIRED_BONES + 2];
    for (size_t i = 0; i < SPI_COUNT(numbers); i++) {
        numbers[i] = (float)any_number(&random);
    }
    const double component[SPI_COMPONENT_COUNT] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
    for (int round = 0; round < 1000; round++) {
        uint32_t bones = round % 50 ? random_below(&random, 14) : SPI_MAX_REQUIRED_BONES;
        spi_bone_map map;
        for (size_t i = 0; i < bones; i++) {
            map.index[i] = (uint16_t)random_below(&random, SPI_MAX_REQUIRED_BONES);
        }
        uint64_t has = random_bits(&random);
        spi_snapshot pose = {
            .time = any_number(&random),
            .bone_name_count = has & 1 ? SPI_MAX_REQUIRED_BONES : 0,
            .positions = numbers,
            .rotations = has & 2 ? numbers + 1 : NULL,
            .scales = has & 4 ? numbers + 2 : NULL,
            .component = has & 8 ? component : NULL,
            .component_count = has & 8 ? SPI_COMPONENT_COUNT : 0,
            .applied_rate = (float)any_number(&random),
        };
        spi_profile profile = {.bone_count = bones};
        posing given = {bones, &pose, &map};
        sixphase_v1_Command command = {any_id(&random), sixphase_v1_Command_snapshot_tag,
                                       .kind.snapshot = snapshot_message(&given)};
        uint8_t *room = make_room(spi_snapshot_room(&profile));
        assert_written_as(room, spi_write_snapshot(room, command.character, &profile, &pose, &map),
                          &command);
    }
}

TEST(a_locomotion_is_written_as_nanopb_writes_it) {
    test_random random = {2};
    for (int round = 0; round < 1000; round++) {
        spi_locomotion locomotion;
        locomotion.speed = (float)any_number(&random);
        locomotion.gait = (float)any_number(&random);
        locomotion.crouch = (float)any_number(&random);
        locomotion.scale = (float)any_number(&random);
        sixphase_v1_Command command = {any_id(&random), sixphase_v1_Command_locomotion_tag,
                                       .kind.locomotion = locomotion_message(&locomotion)};
        uint8_t *room = make_room(SPI_COMMAND_ROOM);
        assert_written_as(room, spi_write_locomotion(room, command.character, &locomotion),
                          &command);
    }
}

/* Of any length that a name may have, and often the longest. */
static const char *any_name(test_random *random) {
    static char longest[SPI_MAX_NAME_SIZE + 1];
    memset(longest, 'n', SPI_MAX_NAME_SIZE);
    return longest + (random_below(random, 2) ? random_below(random, SPI_MAX_NAME_SIZE) : 0);
}

/* From an array that ends with NULL. */
static bool write_names(pb_ostream_t *stream, const pb_field_t *field, void *const *source) {
    const char *const *name = (const char *const *)*source;
    while (*name && spi_write_text(stream, field->tag, *name)) {
        name++;
    }
    return !*name;
}

static spi_boundary_spec any_boundary(test_random *random) {
    spi_boundary_spec spec = {.kind = SPI_START_ACTION + random_below(random, SPI_RATE_CHANGE)};
    const char *contexts[] = {NULL, "", "jab", any_name(random)};
    spec.context = contexts[random_below(random, SPI_COUNT(contexts))];
    spec.montage = any_id(random);
    spec.play_rate = (float)any_number(random);
    spec.blend_in = (float)any_number(random);
    spec.position = (float)any_number(random);
    spec.hold_open = random_below(random, 2);
    return spec;
}

static sixphase_v1_Boundary boundary_message(const spi_boundary_spec *spec,
                                             const char *const *regions) {
    return (sixphase_v1_Boundary){
        .kind = (sixphase_v1_BoundaryKind)spec->kind,
        .context = spi_text_field(spec->context),
        .montage = spec->montage,
        .play_rate = spec->play_rate,
        .regions = spi_written_field(write_names, (const void *)regions),
        .blend_in = spec->blend_in,
        .position = spec->position,
        .hold_open = spec->hold_open,
    };
}

TEST(a_boundary_is_written_as_nanopb_writes_it) {
    test_random random = {3};
    for (int round = 0; round < 1000; round++) {
        spi_region regions[SPI_MAX_REGIONS];
        spi_profile profile = {.regions = regions,
                               .region_count = random_below(&random, SPI_MAX_REGIONS + 1)};
        const char *names[SPI_MAX_REGIONS + 1] = {0};
        size_t named = 0;
        spi_region_set set = 0;
        for (uint32_t i = 0; i < profile.region_count; i++) {
            regions[i].name = any_name(&random);
            if (random_below(&random, 8) > 0) {
                names[named++] = regions[i].name;
                set |= 1U << i;
            }
        }
        spi_boundary_spec spec = any_boundary(&random);
        sixphase_v1_Command command = {
            any_id(&random), sixphase_v1_Command_boundary_tag,
            .kind.boundary =
                boundary_message(&spec, named == profile.region_count ? names + named : names)};
        uint8_t *room = make_room(spi_boundary_room(&profile));
        assert_written_as(room, spi_write_boundary(room, command.character, &profile, &spec, set),
                          &command);
    }
}
