#include "server/services/reply.h"

#include "core/model/boundary.h"
#include "tests/server/services/messages.h"
#include "tests/support/test.h"

static const sp_event response = {
    SP_EVENT_RESPONSE,
    UINT64_MAX,
    .response = {"arm", "slash", 10, 0.1, 0.2, SP_STAGE_BRAKE, 3, 4, 5, 6, {7, 8, 9}},
};
static const sp_event cycle_end = {
    SP_EVENT_CYCLE_END,
    1,
    .cycle_end = {"arm", "slash", 7, 0.3, 0.5, SP_END_CANCELLED, 2, 4, 6},
};

/* The reply with just this event. It replaces `*message`. */
static const tick_reply *round_trip(ProtobufCMessage **message, const sp_event *event) {
    spi_reply reply = {0};
    spi_reply_begin(&reply, 42);
    spi_reply_add_event(&reply, event);
    const tick_reply *decoded = replace_message(message, &sixphase__v1__tick_reply__descriptor,
                                                reply.buffer.bytes, reply.buffer.size);
    spi_buffer_free(&reply.buffer);
    ck_assert_uint_eq(decoded->sequence, 42);
    return decoded;
}

TEST(every_field_of_a_response_is_written) {
    ProtobufCMessage *message = NULL;
    const Sixphase__V1__PhaseResponse *got = round_trip(&message, &response)->responses[0];
    ck_assert(got->character == UINT64_MAX && got->stage == SIXPHASE__V1__STAGE__STAGE_BRAKE);
    ck_assert(got->time == 0.1 && got->detected_at == 0.2 && got->cycle == 3 && got->stroke == 4);
    ck_assert(got->speed == 5 && got->strength == 6 && got->montage == 10);
    ck_assert(got->n_direction == 3 && got->direction[0] == 7 && got->direction[2] == 9);
    ck_assert_str_eq(got->region, "arm");
    ck_assert_str_eq(got->context, "slash");
    protobuf_c_message_free_unpacked(message, NULL);
}

TEST(every_field_of_a_cycle_end_is_written) {
    ProtobufCMessage *message = NULL;
    const Sixphase__V1__CycleEnd *got = round_trip(&message, &cycle_end)->cycle_ends[0];
    ck_assert(got->character == 1 && got->cycle == 2 && got->time == 0.3 && got->montage == 7);
    ck_assert_int_eq(got->reason, SIXPHASE__V1__END_REASON__END_REASON_CANCELLED);
    ck_assert(got->main_stroke == 4 && got->main_peak_time == 0.5 && got->main_strength == 6);
    ck_assert_str_eq(got->region, "arm");
    ck_assert_str_eq(got->context, "slash");
    protobuf_c_message_free_unpacked(message, NULL);
}

TEST(every_field_of_a_play_rate_is_written) {
    sp_event event = {SP_EVENT_PLAY_RATE, 1, .play_rate = {2, 3, 4, 5, SP_RATE_MODE_ALS, true}};
    ProtobufCMessage *message = NULL;
    const Sixphase__V1__PlayRate *got = round_trip(&message, &event)->play_rates[0];
    ck_assert(got->character == 1 && got->rate == 2 && got->crouch_rate == 3);
    ck_assert(got->stride_blend == 4 && got->als_rate == 5 && got->clamped);
    ck_assert_int_eq(got->source, SIXPHASE__V1__RATE_MODE__RATE_MODE_ALS);
    protobuf_c_message_free_unpacked(message, NULL);
}

TEST(every_field_of_an_opened_is_written) {
    spi_profile profile = {
        .bones = (const char *[]){"a", "b", "c"},
        .bone_count = 3,
        .regions = (spi_region[]){{.name = "root"}, {.name = "arm"}},
        .region_count = 2,
        .feet = &(spi_foot){.name = "left"},
        .foot_count = 1,
    };
    ProtobufCMessage *message = NULL;
    spi_reply reply = {0};
    spi_reply_add_opened(&reply, 9, &profile);
    const tick_reply *decoded = replace_message(&message, &sixphase__v1__tick_reply__descriptor,
                                                reply.buffer.bytes, reply.buffer.size);
    spi_buffer_free(&reply.buffer);
    const Sixphase__V1__Opened *got = decoded->opened[0];
    ck_assert(got->character == 9 && got->n_required_bones == 3);
    ck_assert(got->n_regions == 2 && got->n_feet == 1);
    ck_assert_str_eq(got->required_bones[2], "c");
    ck_assert_str_eq(got->regions[1], "arm");
    ck_assert_str_eq(got->feet[0], "left");
    protobuf_c_message_free_unpacked(message, NULL);
}

TEST(events_of_different_kinds_stay_in_their_order) {
    spi_reply reply = {0};
    spi_reply_begin(&reply, 0);
    spi_reply_add_event(&reply, &response);
    spi_reply_add_event(&reply, &cycle_end);
    spi_reply_add_refusal(&reply, 0, 0, SP_NO_SESSION, &(spi_error){"no"});
    spi_reply_add_event(&reply, &response);

    /* Each of these fields has one byte for its tag and one for its length. */
    const uint8_t *field = reply.buffer.bytes;
    const int numbers[] = {4, 5, 2, 4};
    for (size_t i = 0; i < SPI_COUNT(numbers); i++) {
        ck_assert_int_eq(field[0] >> 3, numbers[i]);
        field += 2 + field[1];
    }
    ck_assert_ptr_eq(field, reply.buffer.bytes + reply.buffer.size);
    spi_buffer_free(&reply.buffer);
}

/* Events and refusals are cast from the core's enums to the wire's, and commands the other way. */
#define NAMED(value)                                                                               \
    { value, #value }
#define WIRE(name) &sixphase__v1__##name##__descriptor

static const struct {
    const ProtobufCEnumDescriptor *wire;
    struct {
        int value;
        const char *name;
    } core[12];
} enums[] = {
    {WIRE(refusal_code),
     {NAMED(SP_NO_SESSION), NAMED(SP_NO_PROFILE), NAMED(SP_BAD_PROFILE), NAMED(SP_LENGTH_MISMATCH),
      NAMED(SP_BAD_BONE_NAME), NAMED(SP_NOT_FINITE), NAMED(SP_MISSING_BONE), NAMED(SP_STALE_TIME),
      NAMED(SP_ANALYSIS_DISABLED), NAMED(SP_BAD_COMMAND), NAMED(SP_OVER_LIMIT)}},
    {WIRE(stage),
     {NAMED(SP_STAGE_ONSET), NAMED(SP_STAGE_ACCELERATE), NAMED(SP_STAGE_PEAK),
      NAMED(SP_STAGE_BRAKE), NAMED(SP_STAGE_REVERSE), NAMED(SP_STAGE_SETTLE)}},
    {WIRE(end_reason),
     {NAMED(SP_END_SETTLED), NAMED(SP_END_NEW_ACTION), NAMED(SP_END_CANCELLED),
      NAMED(SP_END_WINDOW_CLOSED), NAMED(SP_END_RESET), NAMED(SP_END_CLOSED)}},
    {WIRE(boundary_kind),
     {NAMED(SPI_START_ACTION), NAMED(SPI_CANCEL_ACTION), NAMED(SPI_END_ACTION),
      NAMED(SPI_MONTAGE_START), NAMED(SPI_MONTAGE_BLEND_OUT), NAMED(SPI_MONTAGE_INTERRUPTED),
      NAMED(SPI_MONTAGE_END), NAMED(SPI_STATE_TRANSITION), NAMED(SPI_TELEPORT),
      NAMED(SPI_RATE_CHANGE)}},
    {WIRE(axis), {NAMED(SP_AXIS_X), NAMED(SP_AXIS_Y), NAMED(SP_AXIS_Z)}},
    {WIRE(rate_mode),
     {NAMED(SP_RATE_MODE_ALS), NAMED(SP_RATE_MODE_SCALE_CORRECTED), NAMED(SP_RATE_MODE_MEASURED)}},
    {WIRE(interpolation),
     {NAMED(SP_INTERPOLATION_LINEAR), NAMED(SP_INTERPOLATION_CONSTANT),
      NAMED(SP_INTERPOLATION_CUBIC)}},
};

TEST_EACH(the_cores_enums_have_the_wires_values, SPI_COUNT(enums)) {
    for (size_t i = 0; enums[_i].core[i].name; i++) {
        const ProtobufCEnumValue *wire =
            protobuf_c_enum_descriptor_get_value(enums[_i].wire, enums[_i].core[i].value);
        ck_assert_ptr_nonnull(wire);
        const char *name = strchr(enums[_i].core[i].name, '_') + 1;
        assert_contains(wire->name, strncmp(name, "END_", 4) == 0 ? name + 3 : name);
    }
}
