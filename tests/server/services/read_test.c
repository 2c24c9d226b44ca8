#include "proto/messages/read_profile.h"
#include "server/services/read_command.h"
#include "tests/server/services/messages.h"
#include "tests/support/test.h"

typedef Sixphase__V1__Foot *foot_pointer;
typedef Sixphase__V1__Action *action_pointer;
typedef Sixphase__V1__CurveKey *key_pointer;

#define KEY(...) MESSAGE(CurveKey, curve_key, __VA_ARGS__)
#define CURVE(...) MESSAGE(Curve, curve, LIST(key_pointer, keys, __VA_ARGS__))

static spi_profile_spec read_profile(spi_arena *arena, const Sixphase__V1__Profile *message) {
    *arena = (spi_arena){.limit = 1 << 20};
    spi_profile_spec spec;
    ck_assert(spi_read_profile(message, arena, &spec));
    return spec;
}

TEST(a_profiles_rig_is_read) {
    Sixphase__V1__ControlPoint *tip = POINT(.bone = "b", LIST(float, offset, 1, 2, 3), .weight = 4);
    Sixphase__V1__Region *region = REGION(.name = "r", POINTS(POINT(.bone = "a"), tip),
                                          .relative_to = "c", .sensitivity = 5, .world_space = 1);
    Sixphase__V1__Foot *foot = MESSAGE(Foot, foot, .name = "f", POINTS(tip));
    spi_arena arena;
    spi_profile_spec spec = read_profile(
        &arena, PROFILE(.name = "p", .up_axis = SIXPHASE__V1__AXIS__AXIS_Y, .meters_per_unit = 6,
                        .height = 7, LIST(text_pointer, skeleton, "x", "y", "z"),
                        REGIONS(REGION(.name = "root"), region), LIST(foot_pointer, feet, foot),
                        LIST(action_pointer, actions, MESSAGE(Action, action, ))));
    ck_assert_str_eq(spec.name, "p");
    ck_assert(spec.up_axis == SP_AXIS_Y && spec.meters_per_unit == 6 && spec.height == 7);
    ck_assert(spec.skeleton_count == 3 && spec.region_count == 2 && spec.foot_count == 1);
    ck_assert_uint_eq(spec.action_count, 1);
    ck_assert_str_eq(spec.skeleton[2], "z");

    const spi_region_spec *second = &spec.regions[1];
    ck_assert_str_eq(second->name, "r");
    ck_assert_str_eq(second->relative_to, "c");
    ck_assert(second->point_count == 2 && second->sensitivity == 5 && second->world_space);
    const spi_point_spec *point = &second->points[1];
    ck_assert_str_eq(point->bone, "b");
    ck_assert(point->offset_count == 3 && point->offset[2] == 3 && point->weight == 4);
    ck_assert_str_eq(spec.feet[0].name, "f");
    ck_assert_uint_eq(spec.feet[0].point_count, 1);
    ck_assert_str_eq(spec.feet[0].points[0].bone, "b");
    spi_arena_free(&arena);
}

TEST_EACH(a_profiles_motion_settings_are_read, 4) {
    Sixphase__V1__MotionSettings *motion =
        MESSAGE(MotionSettings, motion_settings, .disable_signals = _i == 0,
                .disable_region_signals = _i == 1, .only_during_action = _i == 2,
                .ignore_state_transitions = _i == 3,
                LIST(Sixphase__V1__Stage, stages, SIXPHASE__V1__STAGE__STAGE_PEAK,
                     SIXPHASE__V1__STAGE__STAGE_SETTLE));
    spi_arena arena;
    spi_profile_spec spec = read_profile(&arena, PROFILE(.motion = motion));
    ck_assert_int_eq(spec.motion.disable_signals, _i == 0);
    ck_assert_int_eq(spec.motion.disable_region_signals, _i == 1);
    ck_assert_int_eq(spec.motion.only_during_action, _i == 2);
    ck_assert_int_eq(spec.motion.ignore_state_transitions, _i == 3);
    ck_assert_uint_eq(spec.stage_count, 2);
    ck_assert(spec.stages[0] == SP_STAGE_PEAK && spec.stages[1] == SP_STAGE_SETTLE);
    spi_arena_free(&arena);
}

TEST(a_profiles_locomotion_settings_are_read) {
    Sixphase__V1__CurveKey *key =
        KEY(.time = 8, .value = 9, .arrive_tangent = 10, .leave_tangent = 11,
            .interpolation = SIXPHASE__V1__INTERPOLATION__INTERPOLATION_CUBIC);
    Sixphase__V1__LocomotionSettings *settings = MESSAGE(
        LocomotionSettings, locomotion_settings, .mode = SIXPHASE__V1__RATE_MODE__RATE_MODE_ALS,
        .walk_speed = 1, .run_speed = 2, .sprint_speed = 3, .crouch_speed = 4, .max_rate = 5,
        .max_crouch_rate = 6, .min_rate = 7, .walk_stride = CURVE(key),
        .run_stride = CURVE(key, key), .crouch_stride = CURVE(key, key, key));
    spi_arena arena;
    spi_locomotion_settings got = read_profile(&arena, PROFILE(.locomotion = settings)).locomotion;
    ck_assert(got.mode == SP_RATE_MODE_ALS && got.walk_speed == 1 && got.run_speed == 2);
    ck_assert(got.sprint_speed == 3 && got.crouch_speed == 4);
    ck_assert(got.max_rate == 5 && got.max_crouch_rate == 6 && got.min_rate == 7);
    ck_assert(got.walk_stride.key_count == 1 && got.run_stride.key_count == 2);
    ck_assert_uint_eq(got.crouch_stride.key_count, 3);
    sp_curve_key last = got.crouch_stride.keys[2];
    ck_assert(last.time == 8 && last.value == 9 && last.interpolation == SP_INTERPOLATION_CUBIC);
    ck_assert(last.arrive_tangent == 10 && last.leave_tangent == 11);
    spi_arena_free(&arena);
}

TEST(a_profile_is_read_whole_or_not_at_all) {
    spi_profile_spec spec;
    spi_arena arena = {0};
    while (!spi_read_profile(arm_profile, &arena, &spec)) {
        spi_arena_reset(&arena);
        arena.limit += 8;
    }
    ck_assert_uint_gt(arena.limit, sizeof(spi_region_spec) + sizeof(spi_point_spec));
    ck_assert_str_eq(spec.regions[0].points[0].bone, "hand");
    spi_arena_free(&arena);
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
