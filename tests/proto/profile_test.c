/* The profile codec, against protobuf-c. */
#include "proto/wire/profile.h"

#include "core/model/limits.h"
#include "proto/messages/decode.h"
#include "tests/server/services/messages.h"
#include "tests/support/heap.h"
#include "tests/support/random.h"
#include "tests/support/test.h"

#define BYTES(text) text, sizeof(text) - 1

typedef Sixphase__V1__Foot *foot_pointer;
typedef Sixphase__V1__Action *action_pointer;
typedef Sixphase__V1__Strike *strike_pointer;
typedef Sixphase__V1__CurveKey *key_pointer;

#define KEY(...) MESSAGE(CurveKey, curve_key, __VA_ARGS__)
#define CURVE(...) MESSAGE(Curve, curve, LIST(key_pointer, keys, __VA_ARGS__))

static spi_arena arena = {.limit = SPI_MAX_DECODED_SIZE};
static spi_owned_spec owned;
static spi_error error;
static uint8_t packed[8192];

static sp_status read_bytes(const void *bytes, size_t size) {
    spi_owned_spec_free(&owned);
    owned = (spi_owned_spec){0};
    return spi_read_profile(bytes, size, &owned, &error);
}

static size_t pack(const void *message) {
    ck_assert_uint_le(protobuf_c_message_get_packed_size(message), sizeof packed);
    return protobuf_c_message_pack(message, packed);
}

static sp_profile read_message(const Sixphase__V1__Profile *message) {
    ck_assert_msg(read_bytes(packed, pack(message)) == SP_OK, "%s", error.message);
    return owned.spec;
}

static void assert_written_as(const void *bytes, size_t size) {
    uint8_t written[sizeof packed];
    ck_assert_uint_eq(spi_write_profile(&owned.spec, NULL), size);
    ck_assert_uint_eq(spi_write_profile(&owned.spec, written), size);
    ck_assert_mem_eq(written, bytes, size);
}

/* NOLINTBEGIN(misc-no-recursion): it goes no deeper than the message's type does */
static void *full_message(const ProtobufCMessageDescriptor *type);

/* Returns the value's size. No two floats are alike, and a list of enums rises. */
static size_t fill_value(const ProtobufCFieldDescriptor *field, int index, void *value) {
    static float serial;
    switch (field->type) {
    case PROTOBUF_C_TYPE_MESSAGE:
        *(void **)value = full_message(field->descriptor);
        return sizeof(void *);
    case PROTOBUF_C_TYPE_STRING:
        *(const char **)value = field->name;
        return sizeof(char *);
    case PROTOBUF_C_TYPE_FLOAT:
        *(float *)value = ++serial;
        return sizeof(float);
    default:
        ck_assert_msg(field->type == PROTOBUF_C_TYPE_ENUM || field->type == PROTOBUF_C_TYPE_BOOL,
                      "%s has a new type; teach it to the codec, and to this test", field->name);
        *(int *)value = index + 1;
        return sizeof(int);
    }
}

/* Every field that the .proto has is set, and every list has three items. */
static void *full_message(const ProtobufCMessageDescriptor *type) {
    char *message = spi_arena_new_message(&arena, type);
    for (unsigned f = 0; f < type->n_fields; f++) {
        const ProtobufCFieldDescriptor *field = &type->fields[f];
        char *value = message + field->offset;
        size_t count = 1;
        if (field->label == PROTOBUF_C_LABEL_REPEATED) {
            count = *(size_t *)(message + field->quantifier_offset) = 3;
            value = *(char **)value = spi_arena_allocate(&arena, count, sizeof(void *));
        }
        for (size_t i = 0; i < count; i++) {
            value += fill_value(field, (int)i, value);
        }
    }
    return message;
}
/* NOLINTEND(misc-no-recursion) */

static size_t pack_full_profile(void) {
    return pack(full_message(&sixphase__v1__profile__descriptor));
}

TEST(the_table_has_every_field_of_the_proto_and_writes_it_as_protobuf_c_does) {
    size_t size = pack_full_profile();
    ck_assert_msg(read_bytes(packed, size) == SP_OK, "%s", error.message);
    ck_assert_msg(spi_write_profile(&owned.spec, NULL) == size,
                  "a field of profile.proto was lost; give it a row in proto/wire/profile.c");
    assert_written_as(packed, size);
}

TEST(a_profiles_rig_is_read) {
    Sixphase__V1__ControlPoint *tip = POINT(.bone = "b", LIST(float, offset, 1, 2, 3), .weight = 4);
    Sixphase__V1__Region *region = REGION(.name = "r", POINTS(POINT(.bone = "a"), tip),
                                          .relative_to = "c", .sensitivity = 5, .world_space = 1);
    Sixphase__V1__Foot *foot = MESSAGE(Foot, foot, .name = "f", POINTS(tip));
    Sixphase__V1__Action *action =
        MESSAGE(Action, action, "jab",
                LIST(strike_pointer, strikes, MESSAGE(Strike, strike, "r", 8, 9, 10, 11)));
    sp_profile spec = read_message(
        PROFILE(.name = "p", .up_axis = SIXPHASE__V1__AXIS__AXIS_Y, .meters_per_unit = 6,
                .height = 7, LIST(text_pointer, skeleton, "x", "y", "z"),
                REGIONS(REGION(.name = "root"), region), LIST(foot_pointer, feet, foot),
                LIST(action_pointer, actions, action)));
    ck_assert_str_eq(spec.name, "p");
    ck_assert(spec.up_axis == SP_AXIS_Y && spec.meters_per_unit == 6 && spec.height == 7);
    ck_assert(spec.skeleton_count == 3 && spec.region_count == 2 && spec.foot_count == 1);
    ck_assert_uint_eq(spec.action_count, 1);
    ck_assert_str_eq(spec.skeleton[2], "z");

    const sp_region *second = &spec.regions[1];
    ck_assert_str_eq(second->name, "r");
    ck_assert_str_eq(second->relative_to, "c");
    ck_assert(second->point_count == 2 && second->sensitivity == 5 &&
              second->flags == SP_REGION_WORLD_SPACE);
    const sp_point *point = &second->points[1];
    ck_assert_str_eq(point->bone, "b");
    ck_assert(point->offset[0] == 1 && point->offset[2] == 3 && point->weight == 4);
    ck_assert_str_eq(spec.feet[0].name, "f");
    ck_assert_uint_eq(spec.feet[0].point_count, 1);
    ck_assert_str_eq(spec.feet[0].points[0].bone, "b");
    ck_assert_str_eq(spec.actions[0].context, "jab");
    sp_strike strike = spec.actions[0].strikes[0];
    ck_assert_str_eq(strike.region, "r");
    ck_assert(strike.start == 8 && strike.peak == 9 && strike.end == 10 && strike.strength == 11);
}

TEST_EACH(a_profiles_motion_settings_are_read, 4) {
    Sixphase__V1__MotionSettings *motion =
        MESSAGE(MotionSettings, motion_settings, .disable_signals = _i == 0,
                .disable_region_signals = _i == 1, .only_during_action = _i == 2,
                .ignore_state_transitions = _i == 3,
                LIST(Sixphase__V1__Stage, stages, SIXPHASE__V1__STAGE__STAGE_PEAK,
                     SIXPHASE__V1__STAGE__STAGE_SETTLE));
    sp_profile spec = read_message(PROFILE(.motion = motion));
    const uint32_t flags[] = {SP_PROFILE_DISABLE_SIGNALS, SP_PROFILE_DISABLE_REGION_SIGNALS,
                              SP_PROFILE_ONLY_DURING_ACTION, SP_PROFILE_IGNORE_STATE_TRANSITIONS};
    ck_assert_uint_eq(spec.flags, flags[_i]);
    ck_assert_uint_eq(spec.stages, 1 << SP_STAGE_PEAK | 1 << SP_STAGE_SETTLE);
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
    sp_profile got = read_message(PROFILE(.locomotion = settings));
    ck_assert(got.rate_mode == SP_RATE_MODE_ALS && got.walk_speed == 1 && got.run_speed == 2);
    ck_assert(got.sprint_speed == 3 && got.crouch_speed == 4);
    ck_assert(got.max_rate == 5 && got.max_crouch_rate == 6 && got.min_rate == 7);
    ck_assert(got.walk_stride.key_count == 1 && got.run_stride.key_count == 2);
    ck_assert_uint_eq(got.crouch_stride.key_count, 3);
    sp_curve_key last = got.crouch_stride.keys[2];
    ck_assert(last.time == 8 && last.value == 9 && last.interpolation == SP_INTERPOLATION_CUBIC);
    ck_assert(last.arrive_tangent == 10 && last.leave_tangent == 11);
}

/* As floats on the wire. */
#define ONE "\0\0\x80\x3f"
#define TWO "\0\0\0\x40"
#define MINUS_ZERO "\0\0\0\x80"

static const struct {
    const char *given;
    size_t given_size;
    const char *usual;
    size_t usual_size;
} SPELLINGS[] = {
    /* Any order, and the last of two values. */
    {BYTES("\x25" ONE "\x0a\x01q\x10\x02\x0a\x01p"), BYTES("\x0a\x01p\x10\x02\x25" ONE)},
    /* Unknown fields of each wire type. */
    {BYTES("\x78\x01\x79" ONE TWO "\x82\x10\x01\0\x7d" ONE "\x10\x02"), BYTES("\x10\x02")},
    /* A padded tag, length and number. */
    {BYTES("\x8a\0\x81\x80\0p\x10\x82\0"), BYTES("\x0a\x01p\x10\x02")},
    /* An offset that is partly packed. */
    {BYTES("\x32\x13\x12\x11\x15" ONE "\x12\0\x12\x08" TWO MINUS_ZERO),
     BYTES("\x32\x10\x12\x0e\x12\x0c" ONE TWO MINUS_ZERO)},
    /* Settings in two parts, with stages packed or not, and a flag that is taken back. */
    {BYTES("\x42\x06\x08\x01\x18\x01\x28\x06\x42\x06\x08\0\x2a\x02\x01\x06"),
     BYTES("\x42\x06\x18\x01\x2a\x02\x01\x06")},
    /* A curve in two parts. */
    {BYTES("\x4a\x09\x32\x07\x0a\x05\x0d" ONE "\x4a\x04\x32\x02\x0a\0"),
     BYTES("\x4a\x0b\x32\x09\x0a\x05\x0d" ONE "\x0a\0")},
    {BYTES("\x25" MINUS_ZERO), BYTES("\x25" MINUS_ZERO)},
};

TEST_EACH(whatever_an_encoder_may_write_is_read, SPI_COUNT(SPELLINGS)) {
    sp_status status = read_bytes(SPELLINGS[_i].given, SPELLINGS[_i].given_size);
    ck_assert_msg(status == SP_OK, "%s", error.message);
    assert_written_as(SPELLINGS[_i].usual, SPELLINGS[_i].usual_size);
}

static const struct {
    const char *bytes;
    size_t size;
    const char *words;
} REFUSED[] = {
    {BYTES("\0\0"), "the profile: the bytes are not a sixphase.v1.Profile"},
    {BYTES("\x7b\x74"), "cut off or malformed"},
    {BYTES("\x10\x80\x80\x80\x80\x80\x80\x80\x80\x80\x80\0"), "cut off or malformed"},
    {BYTES("\x2a\x03x\0y"), "skeleton[0]: \"x?y\" holds a NUL"},
    {BYTES("\x32\x05\x12\x03\x12\x01x"), "points[0]: the bytes are not"},
    {BYTES("\x32\x16\x12\x14\x15" ONE "\x15" ONE "\x15" ONE "\x15" ONE), "it has 4 numbers"},
    {BYTES("\x42\x03\x2a\x01\x80"), "motion: stages: the bytes are not"},
    {BYTES("\x42\x02\x28\0"), "0 is none of the six stages"},
};

TEST_EACH(what_a_spec_cannot_hold_is_refused_with_its_place, SPI_COUNT(REFUSED)) {
    ck_assert_int_eq(read_bytes(REFUSED[_i].bytes, REFUSED[_i].size), SP_BAD_PROFILE);
    assert_contains(error.message, REFUSED[_i].words);
}

TEST(a_damaged_profile_is_refused_or_is_read_as_protobuf_c_reads_it) {
    uint8_t sound[sizeof packed];
    size_t size = pack_full_profile();
    memcpy(sound, packed, size);
    test_random random = {1};
    int accepted = 0;
    for (int round = 0; round < 1000; round++) {
        memcpy(packed, sound, size);
        packed[random_below(&random, (uint32_t)size)] ^= (uint8_t)(1U << random_below(&random, 8));
        if (read_bytes(packed, size) != SP_OK) {
            continue;
        }
        accepted++;
        uint8_t ours[sizeof packed];
        size_t our_size = spi_write_profile(&owned.spec, ours);
        Sixphase__V1__Profile *theirs = sixphase__v1__profile__unpack(NULL, size, packed);
        ck_assert_ptr_nonnull(theirs);
        read_message(theirs);
        sixphase__v1__profile__free_unpacked(theirs, NULL);
        assert_written_as(ours, our_size);
    }
    ck_assert(accepted > 100 && accepted < 1000);
}

TEST(any_allocation_may_fail_and_nothing_leaks) {
    size_t size = pack_full_profile();
    size_t nth = 0;
    for (bool failed = true; failed;) {
        test_heap heap = {.fail_at = ++nth};
        spi_allocator allocator = heap_allocator(&heap);
        spi_owned_spec spec = {&allocator};
        sp_status status = spi_read_profile(packed, size, &spec, &error);
        failed = heap_failed(&heap);
        ck_assert_int_eq(status, failed ? SP_NO_MEMORY : SP_OK);
        spi_owned_spec_free(&spec);
        ck_assert_uint_eq(heap.live, 0);
    }
    ck_assert_uint_gt(nth, 10);
}

TEST(a_list_past_its_limit_gets_no_memory) {
    static uint8_t regions[SPI_MAX_TICK_SIZE];
    for (size_t i = 0; i < sizeof regions; i += 2) {
        regions[i] = 0x32;
    }
    test_heap heap = {0};
    spi_allocator allocator = heap_allocator(&heap);
    spi_owned_spec spec = {&allocator};
    ck_assert_int_eq(spi_read_profile(regions, sizeof regions, &spec, &error), SP_BAD_PROFILE);
    assert_contains(error.message, "it has 2097152 regions; the limit is 32");
    ck_assert_uint_lt(heap.bytes, sizeof regions + 64);
    spi_owned_spec_free(&spec);
}

TEST(a_group_is_skipped_with_all_that_it_holds) {
    ck_assert_int_eq(
        read_bytes(BYTES("\x0a\x01p\x0b\x0a\x01q\x73\x74\x0c\x42\x04\x7b\x7c\x08\x01")), SP_OK);
    ck_assert_str_eq(owned.spec.name, "p");
    ck_assert_uint_eq(owned.spec.flags, SP_PROFILE_DISABLE_SIGNALS);
}

TEST(a_lessons_action_may_come_in_parts) {
    spi_lesson_spec lesson;
    ck_assert_int_eq(spi_read_lesson(BYTES("\x1a\x07\x0a\x01j\x1a\x00\x20\x01\x7b\x7c"
                                           "\x1a\x04\x1a\x00\x20\x00"),
                                     &owned, &lesson, &error),
                     SP_OK);
    ck_assert_str_eq(lesson.action.context, "j");
    ck_assert_uint_eq(lesson.action.hit_count, 2);
    ck_assert_uint_eq(lesson.action.flags, 0);
}
