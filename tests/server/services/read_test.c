#include "server/services/read_command.h"
#include "server/services/ticker.h"
#include "tests/server/services/messages.h"
#include "tests/support/test.h"

/* Returns the reply to a tick with this profile, after which another is defined and used. */
static const tick_reply *define(Sixphase__V1__Profile *profile) {
    static ProtobufCMessage *reply;
    spi_ticker ticker = spi_ticker_make(NULL);
    spi_world *world = spi_world_create(&(spi_world_options){.sink = spi_ticker_sink(&ticker)});
    spi_buffer tick = {0};
    append_message(&tick,
                   TICK(PROFILES(profile, arm_profile), COMMANDS(OPEN(1, .profile = "arm"))));
    spi_fault fault;
    const spi_buffer *bytes = spi_ticker_run(&ticker, world, tick.bytes, tick.size, &fault);
    ck_assert_msg(bytes, "%s", fault.error.message);
    ck_assert_uint_eq(spi_world_get_vitals(world).refusals.count, 1);
    replace_message(&reply, &sixphase__v1__tick_reply__descriptor, bytes->bytes, bytes->size);
    spi_buffer_free(&tick);
    spi_world_destroy(world);
    spi_ticker_free(&ticker);
    return (const tick_reply *)reply;
}

static const struct {
    Sixphase__V1__Profile *profile;
    const char *words;
} UNREADABLE[] = {
    {PROFILE(.name = "p",
             REGIONS(REGION(.name = "r", POINTS(POINT(.bone = "b", LIST(float, offset, 1, 2)))))),
     "profile \"p\": regions[0]: points[0]: offset: it has 2 numbers; give x, y and z"},
    {PROFILE(.name = "p", .motion = MESSAGE(MotionSettings, motion_settings,
                                            LIST(Sixphase__V1__Stage, stages, 3, 35))),
     "profile \"p\": motion: stages: 35 is none of the six stages"},
};

TEST_EACH(a_profile_that_no_spec_can_hold_is_refused_and_the_tick_goes_on, SPI_COUNT(UNREADABLE)) {
    const tick_reply *reply = define(UNREADABLE[_i].profile);
    assert_refused(reply, CODE(BAD_PROFILE), UNREADABLE[_i].words);
    ck_assert_uint_eq(reply->n_opened, 1);
}

TEST(an_open_is_read) {
    spi_command got = spi_read_command(OPEN(UINT64_MAX, .profile = "p", .name = "n", .preview = 1));
    ck_assert(got.kind == SPI_COMMAND_OPEN && got.character == UINT64_MAX && got.open.preview);
    ck_assert_str_eq(got.open.profile, "p");
    ck_assert_str_eq(got.open.name, "n");
}

TEST(a_snapshot_is_read) {
    spi_command command = spi_read_command(
        SNAPSHOT(1, .time = 0.1, LIST(text_pointer, bone_names, "a"), LIST(float, positions, 1, 1),
                 LIST(float, rotations, 2, 2, 2), LIST(float, scales, 3, 3, 3, 3),
                 LIST(double, component, 4, 4, 4, 4, 4), .applied_rate = 5));
    spi_snapshot got = command.snapshot;
    ck_assert(command.kind == SPI_COMMAND_SNAPSHOT && got.time == 0.1 && got.applied_rate == 5);
    ck_assert(got.bone_name_count == 1 && strcmp(got.bone_names[0], "a") == 0);
    ck_assert(got.position_count == 2 && got.positions[1] == 1);
    ck_assert(got.rotation_count == 3 && got.rotations[2] == 2);
    ck_assert(got.scale_count == 4 && got.scales[3] == 3);
    ck_assert(got.component_count == 5 && got.component[4] == 4);
}

TEST(a_boundary_is_read) {
    spi_command command = spi_read_command(
        BOUNDARY(1, .kind = SIXPHASE__V1__BOUNDARY_KIND__BOUNDARY_KIND_MONTAGE_END, .context = "c",
                 .montage = 2, .play_rate = 3, LIST(text_pointer, regions, "a", "b"), .blend_in = 4,
                 .position = 5, .hold_open = 1));
    spi_boundary_spec got = command.boundary;
    ck_assert(command.kind == SPI_COMMAND_BOUNDARY && got.kind == SPI_MONTAGE_END);
    ck_assert(got.montage == 2 && got.play_rate == 3 && got.blend_in == 4 && got.position == 5);
    ck_assert(got.hold_open && got.region_count == 2);
    ck_assert_str_eq(got.context, "c");
    ck_assert_str_eq(got.regions[1], "b");
}

TEST(the_small_commands_are_read) {
    spi_command got =
        spi_read_command(LOCOMOTION(1, .speed = 1, .gait = 2, .crouch = 3, .scale = 4));
    ck_assert(got.kind == SPI_COMMAND_LOCOMOTION && got.locomotion.speed == 1);
    ck_assert(got.locomotion.gait == 2 && got.locomotion.crouch == 3 && got.locomotion.scale == 4);
    got = spi_read_command(COMMAND(1, ADVANCE, Advance, advance, .time = 0.1));
    ck_assert(got.kind == SPI_COMMAND_ADVANCE && got.advance_time == 0.1);
    got = spi_read_command(COMMAND(1, POSE_SOURCE, PoseSource, pose_source, .automatic = 1));
    ck_assert(got.kind == SPI_COMMAND_POSE_SOURCE && got.pose_source_bound);
    ck_assert_int_eq(spi_read_command(CLOSE(1)).kind, SPI_COMMAND_CLOSE);
    ck_assert_int_eq(spi_read_command(COMMAND(1, RESET, Reset, reset, )).kind, SPI_COMMAND_RESET);
    ck_assert_int_eq(spi_read_command(MESSAGE(Command, command, )).kind, SPI_COMMAND_NONE);
}
