#include "tests/fuzz/samples.h"

#include <math.h>

#include "proto/json/parse.h"
#include "server/services/ticker.h"
#include "tests/fuzz/require.h"

const char sample_profile_json[] =
    "{\"name\": \"hero\", \"upAxis\": \"Z\", \"meters_per_unit\": 0.01, \"height\": 180,\n"
    " \"regions\": [{\"name\": \"arm\", \"relative_to\": \"chest\", \"sensitivity\": 1.5,\n"
    "   \"points\": [{\"bone\": \"hand\", \"offset\": [5, 0, 0], \"weight\": 2}]},\n"
    "  {\"name\": \"root\", \"world_space\": true}],\n"
    " \"feet\": [{\"name\": \"left\", \"points\": [{\"bone\": \"foot\"}]}],\n"
    " \"motion\": {\"ignore_state_transitions\": true, \"stages\": [1, 2, \"PEAK\", 4, 5, 6]},\n"
    " \"locomotion\": {\"mode\": \"MEASURED\", \"walk_speed\": 150, \"walk_stride\": {\"keys\": [\n"
    "   {\"value\": 0.2, \"interpolation\": \"CUBIC\"}, {\"time\": 150, \"value\": \"1\"}]}},\n"
    " \"actions\": [{\"context\": \"jab\", \"strikes\": [\n"
    "   {\"region\": \"arm\", \"start\": 0.1, \"peak\": 0.2, \"end\": 0.3, \"strength\": 2}]}]}";

void add_message(spi_buffer *bytes, const void *message) {
    uint8_t *room = spi_buffer_reserve(bytes, protobuf_c_message_get_packed_size(message));
    REQUIRE(room);
    bytes->size += protobuf_c_message_pack(message, room);
}

static Sixphase__V1__Profile *parse_profile(spi_arena *arena) {
    spi_error error;
    Sixphase__V1__Profile *profile =
        spi_json_parse(arena, &sixphase__v1__profile__descriptor, sample_profile_json,
                       sizeof sample_profile_json - 1, &error);
    if (!profile) {
        FAIL(error.message);
    }
    return profile;
}

void add_profile(spi_buffer *bytes) {
    spi_arena arena = {.limit = SPI_MAX_DECODED_SIZE};
    add_message(bytes, parse_profile(&arena));
    spi_arena_free(&arena);
}

void add_profile_tick(spi_buffer *bytes, const char *name) {
    spi_arena arena = {.limit = SPI_MAX_DECODED_SIZE};
    Sixphase__V1__Profile *profile = parse_profile(&arena);
    profile->name = (char *)name;
    add_message(bytes, TICK(PROFILES(profile)));
    spi_arena_free(&arena);
}

static void add_command(spi_buffer *bytes, Sixphase__V1__Command *command) {
    add_message(bytes, TICK(COMMANDS(command)));
}

static void add_pose(spi_buffer *bytes, uint64_t character, double time) {
    float reach = (float)(30 - 30 * cos(2 * M_PI * fmin(fmax(time - 0.1, 0) / 0.4, 1)));
    float stride = (float)(30 * cos(2 * M_PI * time / 0.6));
    float lift = (float)fmax(-15 * sin(2 * M_PI * time / 0.6), 0);
    add_command(bytes,
                SNAPSHOT(character, .time = time, .applied_rate = 1,
                         LIST(float, positions, reach, 20, 140, 0, 0, 130, stride, 0, lift)));
}

void add_punch_tick(spi_buffer *bytes, uint64_t character, const char *context) {
    add_command(bytes, OPEN(character, .profile = "hero", .name = "Ada"));
    add_pose(bytes, character, 0);
    add_command(bytes, BOUNDARY(character, .context = (char *)context,
                                .kind = SIXPHASE__V1__BOUNDARY_KIND__BOUNDARY_KIND_START_ACTION));
    for (int frame = 1; frame < 30; frame++) {
        add_pose(bytes, character, frame / 30.0);
    }
    add_command(bytes,
                BOUNDARY(character, .kind = SIXPHASE__V1__BOUNDARY_KIND__BOUNDARY_KIND_END_ACTION));
    add_pose(bytes, character, 1);
    add_command(bytes, LOCOMOTION(character, .speed = 150, .gait = 1));
}

void add_first_tick(spi_buffer *bytes) {
    add_message(bytes, TICK(.sequence = 1));
    add_profile_tick(bytes, "hero");
    add_punch_tick(bytes, 1, "jab");
    add_command(bytes, OPEN(2, .profile = "hero", .preview = true));
    add_command(bytes, SNAPSHOT(2, LIST(text_pointer, bone_names, "foot", "hand", "chest"),
                                LIST(float, positions, 0, 0, 0, 9, 20, 140, 0, 0, 130),
                                LIST(float, rotations, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1),
                                LIST(float, scales, 1, 1, 1, 1, 1, 1, 1, 1, 1),
                                LIST(double, component, 5, 5, 0, 0, 0, 0, 1, 2, 2, 2)));
    add_command(bytes, COMMAND(2, ADVANCE, Advance, advance, .time = 1));
    add_command(bytes, COMMAND(2, POSE_SOURCE, PoseSource, pose_source, .automatic = true));
    add_command(bytes, COMMAND(2, RESET, Reset, reset, ));
    add_command(bytes, CLOSE(2));
    add_command(bytes, LOCOMOTION(2, .speed = 1)); /* refused, since it has closed */
}

void add_first_reply(spi_buffer *bytes) {
    spi_buffer tick = {0};
    add_first_tick(&tick);
    spi_ticker ticker = spi_ticker_make(NULL);
    spi_world *world = spi_world_create(&(spi_world_options){.sink = spi_ticker_sink(&ticker)});
    spi_fault fault;
    const spi_buffer *reply = spi_ticker_run(&ticker, world, tick.bytes, tick.size, &fault);
    REQUIRE(reply && spi_buffer_append(bytes, reply->bytes, reply->size));
    spi_world_destroy(world);
    spi_ticker_free(&ticker);
    spi_buffer_free(&tick);
}
