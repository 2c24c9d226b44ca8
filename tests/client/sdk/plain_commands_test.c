/* The commands that are written by hand have the bytes that nanopb gives them. */
#include <string.h>

#include "client/sdk/encode_fields.h"
#include "client/sdk/plain_commands.h"
#include "sixphase/v1/analyzer.pb.h"
#include "tests/support/random.h"
#include "tests/support/test.h"

static bool begin_packed(pb_ostream_t *stream, const pb_field_t *field, size_t size) {
    return pb_encode_tag(stream, PB_WT_STRING, field->tag) && pb_encode_varint(stream, size);
}

/* Writes the required bones' part of an array that has `width` numbers for each bone. */
static bool write_bones(pb_ostream_t *stream, const pb_field_t *field, const spi_request *request,
                        const float *numbers, size_t width) {
    size_t bones = request->profile->bone_count;
    size_t bone_size = width * sizeof *numbers;
    if (!numbers || bones == 0) {
        return true;
    }
    bool written = begin_packed(stream, field, bones * bone_size);
    if (request->snapshot.pose->bone_name_count == 0) {
        return written && pb_write(stream, (const pb_byte_t *)numbers, bones * bone_size);
    }
    for (size_t bone = 0; written && bone < bones; bone++) {
        const float *first = numbers + width * request->snapshot.map->index[bone];
        written = pb_write(stream, (const pb_byte_t *)first, bone_size);
    }
    return written;
}

static bool write_positions(pb_ostream_t *stream, const pb_field_t *field, void *const *source) {
    const spi_request *request = *source;
    return write_bones(stream, field, request, request->snapshot.pose->positions, 3);
}

static bool write_rotations(pb_ostream_t *stream, const pb_field_t *field, void *const *source) {
    const spi_request *request = *source;
    return write_bones(stream, field, request, request->snapshot.pose->rotations, 4);
}

static bool write_scales(pb_ostream_t *stream, const pb_field_t *field, void *const *source) {
    const spi_request *request = *source;
    return write_bones(stream, field, request, request->snapshot.pose->scales, 3);
}

static bool write_component(pb_ostream_t *stream, const pb_field_t *field, void *const *source) {
    const spi_snapshot *pose = *source;
    size_t size = pose->component_count * sizeof *pose->component;
    return size == 0 || (begin_packed(stream, field, size) &&
                         pb_write(stream, (const pb_byte_t *)pose->component, size));
}

static sixphase_v1_Snapshot snapshot_message(const spi_request *request) {
    const spi_snapshot *pose = request->snapshot.pose;
    return (sixphase_v1_Snapshot){
        .time = pose->time,
        .positions = spi_written_field(write_positions, request),
        .rotations = spi_written_field(write_rotations, request),
        .scales = spi_written_field(write_scales, request),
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

/* Frees `written`. */
static void assert_written_as(spi_buffer *written, const sixphase_v1_Command *command) {
    spi_buffer wanted = {0};
    pb_ostream_t stream = spi_appending_stream(&wanted);
    ck_assert(spi_write_message(&stream, sixphase_v1_Tick_commands_tag, sixphase_v1_Command_fields,
                                command));
    ck_assert(written->size == wanted.size && !memcmp(written->bytes, wanted.bytes, wanted.size));
    spi_buffer_free(&wanted);
    spi_buffer_free(written);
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
        spi_request request = {SPI_REQUEST_SNAPSHOT, any_id(&random),
                               &(spi_profile){.bone_count = bones}, .snapshot = {&pose, &map}};
        spi_buffer written = {0};
        ck_assert(spi_write_snapshot(&written, &request));
        assert_written_as(&written,
                          &(sixphase_v1_Command){.character = request.character,
                                                 .which_kind = sixphase_v1_Command_snapshot_tag,
                                                 .kind.snapshot = snapshot_message(&request)});
    }
}

TEST(a_locomotion_is_written_as_nanopb_writes_it) {
    test_random random = {2};
    for (int round = 0; round < 1000; round++) {
        spi_request request = {SPI_REQUEST_LOCOMOTION, any_id(&random)};
        request.locomotion.speed = (float)any_number(&random);
        request.locomotion.gait = (float)any_number(&random);
        request.locomotion.crouch = (float)any_number(&random);
        request.locomotion.scale = (float)any_number(&random);
        spi_buffer written = {0};
        ck_assert(spi_write_locomotion(&written, &request));
        assert_written_as(
            &written,
            &(sixphase_v1_Command){.character = request.character,
                                   .which_kind = sixphase_v1_Command_locomotion_tag,
                                   .kind.locomotion = locomotion_message(&request.locomotion)});
    }
}
