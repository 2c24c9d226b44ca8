/* The code that reads and writes in place, against protobuf-c. */
#include <math.h>

#include "proto/wire/events.h"
#include "server/services/fast_tick.h"
#include "server/services/read_command.h"
#include "server/services/reply.h"
#include "tests/server/services/messages.h"
#include "tests/support/random.h"
#include "tests/support/test.h"

/* Of any length, and often the default. */
static uint64_t any_integer(test_random *random) {
    return random_below(random, 4) ? random_bits(random) >> random_below(random, 64) : 0;
}

static float any_float(test_random *random) {
    static const float odd[] = {0, 0, -0.0f, NAN, INFINITY, 1e-44f};
    uint32_t pick = random_below(random, 3 * SPI_COUNT(odd));
    return pick < SPI_COUNT(odd) ? odd[pick] : (float)random_normal(random);
}

static char *any_name(test_random *random, char *room) {
    size_t size = random_below(random, 2) ? random_below(random, 9) : random_below(random, 256);
    memset(room, 'a' + (int)random_below(random, 26), size);
    room[size] = '\0';
    return room;
}

static void append_any_command(spi_buffer *bytes, test_random *random) {
    float floats[64];
    double doubles[SPI_COMPONENT_COUNT];
    for (size_t i = 0; i < SPI_COUNT(floats); i++) {
        floats[i] = any_float(random);
        doubles[i % SPI_COUNT(doubles)] = floats[i];
    }
    uint64_t character = any_integer(random);
    if (random_below(random, 3) == 0) {
        append_message(bytes, LOCOMOTION(character, .speed = floats[0], .gait = floats[1],
                                         .crouch = floats[2], .scale = floats[3]));
        return;
    }
    size_t counts[4];
    for (size_t i = 0; i < SPI_COUNT(counts); i++) {
        counts[i] = random_below(random, 2) ? random_below(random, i < 3 ? 50 : 11) : 0;
    }
    append_message(bytes, SNAPSHOT(character, .time = floats[0], .applied_rate = floats[1],
                                   .n_positions = counts[0], .positions = floats + 2,
                                   .n_rotations = counts[1], .rotations = floats + 5,
                                   .n_scales = counts[2], .scales = floats + 9,
                                   .n_component = counts[3], .component = doubles));
}

static bool same_bits(const void *a, size_t a_count, const void *b, size_t b_count, size_t size) {
    return a_count == b_count && (a_count == 0 || memcmp(a, b, a_count * size) == 0);
}

static bool same_command(const spi_command *a, const spi_command *b) {
    if (a->kind != b->kind || a->character != b->character) {
        return false;
    }
    if (a->kind == SPI_COMMAND_LOCOMOTION) {
        return same_bits(&a->locomotion, 1, &b->locomotion, 1, sizeof a->locomotion);
    }
    const spi_snapshot *x = &a->snapshot;
    const spi_snapshot *y = &b->snapshot;
    return x->bone_name_count == y->bone_name_count && same_bits(&x->time, 1, &y->time, 1, 8) &&
           same_bits(&x->applied_rate, 1, &y->applied_rate, 1, 4) &&
           same_bits(x->positions, x->position_count, y->positions, y->position_count, 4) &&
           same_bits(x->rotations, x->rotation_count, y->rotations, y->rotation_count, 4) &&
           same_bits(x->scales, x->scale_count, y->scales, y->scale_count, 4) &&
           same_bits(x->component, x->component_count, y->component, y->component_count, 8);
}

TEST_EACH(every_ordinary_command_is_plain_and_a_damaged_one_is_read_alike_or_not_at_all, 4) {
    test_random random = {(uint64_t)_i};
    spi_buffer bytes = {0};
    for (int round = 0; round < 3000; round++) {
        spi_buffer_clear(&bytes);
        append_any_command(&bytes, &random);
        bool damaged = round % 4 != 0;
        if (damaged) {
            bytes.bytes[random_below(&random, (uint32_t)bytes.size) >> round % 3 * 2] ^=
                (uint8_t)(1U << random_below(&random, 8));
            bytes.size -= random_below(&random, 8) == 0;
        }
        spi_command own;
        bool plain =
            spi_fast_command_read((spi_wire_reader){bytes.bytes, bytes.bytes + bytes.size}, &own);
        Sixphase__V1__Command *message =
            sixphase__v1__command__unpack(NULL, bytes.size, bytes.bytes);
        spi_command theirs = message ? spi_read_command(message) : (spi_command){0};
        if (plain ? !same_command(&own, &theirs) : !damaged) {
            ck_abort_msg("round %d is read otherwise than by protobuf-c", round);
        }
        sixphase__v1__command__free_unpacked(message, NULL);
    }
    spi_buffer_free(&bytes);
}

TEST(a_tick_is_plain_only_with_nothing_but_its_sequence_and_commands) {
    spi_buffer bytes = {0};
    spi_fast_tick tick;
    append_message(&bytes, TICK(.sequence = UINT64_MAX, COMMANDS(CLOSE(1), LOCOMOTION(2, ))));
    ck_assert(spi_fast_tick_read(bytes.bytes, bytes.size, &tick));
    ck_assert(tick.sequence == UINT64_MAX && tick.command_count == 2);
    ck_assert(!spi_fast_tick_read(bytes.bytes, bytes.size - 1, &tick));
    append_message(&bytes, TICK(PROFILES(arm_profile)));
    ck_assert(!spi_fast_tick_read(bytes.bytes, bytes.size, &tick));
    spi_buffer_free(&bytes);
}

/* Asserts that the reply's bytes are those from `own` to `end`. */
static void expect_bytes(const tick_reply *reply, const uint8_t *own, const uint8_t *end) {
    spi_buffer theirs = {0};
    append_message(&theirs, reply);
    ck_assert(same_bits(theirs.bytes, theirs.size, own, (size_t)(end - own), 1));
    spi_buffer_free(&theirs);
}

#define REPLY_WITH(field, item)                                                                    \
    MESSAGE(TickReply, tick_reply, .n_##field = 1, .field = (__typeof__(item)[]){item})

#define WRITE(kind, member, content)                                                               \
    spi_write_event(own, &(sp_event){SP_EVENT_##kind, id, .member = (content)})

TEST_EACH(events_are_written_as_protobuf_c_writes_them, 4) {
    test_random random = {(uint64_t)_i};
    for (int round = 0; round < 200; round++) {
        uint8_t own[SPI_MAX_ENCODED_EVENT];
        char names[2][256];
        float f[9];
        for (size_t i = 0; i < SPI_COUNT(f); i++) {
            f[i] = any_float(&random) + 0.0f; /* protobuf-c would leave -0 out */
        }
        uint64_t id = any_integer(&random);
        uint32_t bits = (uint32_t)random_bits(&random);
        sp_response r = {any_name(&random, names[0]),
                         any_name(&random, names[1]),
                         any_integer(&random),
                         f[0],
                         f[1],
                         bits % 7,
                         bits >> round % 32,
                         bits % 200,
                         f[2],
                         f[3],
                         {f[4], f[5], f[6]}};
        Sixphase__V1__PhaseResponse *response =
            MESSAGE(PhaseResponse, phase_response, id, names[0], bits % 7, r.time, r.detected_at,
                    r.cycle, r.stroke, r.speed, r.strength, 3, r.direction, names[1], r.montage);
        expect_bytes(REPLY_WITH(responses, response), own, WRITE(RESPONSE, response, r));

        sp_play_rate p = {f[0],          f[1], f[2], f[3], bits % 4,
                          bits >> 3 & 1, f[4], f[5], f[6], bits >> 4 & 1};
        Sixphase__V1__PlayRate rate = spi_play_rate_message(id, &p);
        expect_bytes(REPLY_WITH(play_rates, &rate), own, WRITE(PLAY_RATE, play_rate, p));

        sp_footfall step = {names[0], f[7], f[8], {f[0], f[1], f[2]}, bits & 1};
        Sixphase__V1__Footfall *footfall = MESSAGE(Footfall, footfall, id, names[0], step.down != 0,
                                                   step.time, step.detected_at, 3, step.position);
        expect_bytes(REPLY_WITH(footfalls, footfall), own, WRITE(FOOTFALL, footfall, step));

        sp_cycle_end e = {names[0], names[1], r.montage, f[1], f[2],
                          bits % 7, r.cycle,  r.stroke,  f[3]};
        Sixphase__V1__CycleEnd *end =
            MESSAGE(CycleEnd, cycle_end, id, names[0], e.cycle, bits % 7, e.time, e.main_stroke,
                    e.main_peak_time, e.main_strength, names[1], e.montage);
        expect_bytes(REPLY_WITH(cycle_ends, end), own, WRITE(CYCLE_END, cycle_end, e));

        sp_forecast s = {names[0], names[1], r.montage, f[4],    f[5],
                         f[6],     f[7],     f[8],      r.cycle, bits >> 1 & 1};
        Sixphase__V1__Forecast *forecast =
            MESSAGE(Forecast, forecast, id, names[0], names[1], s.peak_time, s.strength, s.spread,
                    s.stroke_start, s.stroke_end, s.strike, s.montage, s.withdrawn != 0);
        expect_bytes(REPLY_WITH(forecasts, forecast), own, WRITE(FORECAST, forecast, s));
    }
}
