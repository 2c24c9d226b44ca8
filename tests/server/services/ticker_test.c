#include "server/services/ticker.h"

#include <math.h>

#include "tests/server/services/messages.h"
#include "tests/support/heap.h"
#include "tests/support/random.h"
#include "tests/support/test.h"

typedef struct bench {
    test_heap heap;
    spi_allocator allocator;
    spi_ticker ticker;
    spi_world *world;
    spi_buffer tick; /* the next one to run */
    ProtobufCMessage *reply;
    spi_fault fault;
} bench;

/* Runs the tick that has been put together, and returns its reply or NULL. */
static const tick_reply *run(bench *b) {
    const spi_buffer *bytes =
        spi_ticker_run(&b->ticker, b->world, b->tick.bytes, b->tick.size, &b->fault);
    spi_buffer_clear(&b->tick);
    return bytes ? replace_message(&b->reply, &sixphase__v1__tick_reply__descriptor, bytes->bytes,
                                   bytes->size)
                 : NULL;
}

static const tick_reply *answer(bench *b, const Sixphase__V1__Tick *tick) {
    append_message(&b->tick, tick);
    const tick_reply *reply = run(b);
    ck_assert_msg(reply, "%s", b->fault.error.message);
    return reply;
}

static void assert_fault(bench *b, spi_grpc_code code, const char *words) {
    ck_assert_ptr_null(run(b));
    ck_assert_int_eq(b->fault.code, code);
    assert_contains(b->fault.error.message, words);
}

static void begin_empty(bench *b) {
    *b = (bench){.allocator = heap_allocator(&b->heap)};
    b->ticker = spi_ticker_make(&b->allocator);
    b->world = spi_world_create(
        &(spi_world_options){.sink = spi_ticker_sink(&b->ticker), .allocator = &b->allocator});
    ck_assert_ptr_nonnull(b->world);
}

/* Character 1 is then open, with the arm. */
static void begin(bench *b) {
    begin_empty(b);
    const tick_reply *reply =
        answer(b, TICK(PROFILES(arm_profile), COMMANDS(OPEN(1, .profile = "arm"))));
    ck_assert_uint_eq(reply->n_opened, 1);
}

static void end(bench *b) {
    protobuf_c_message_free_unpacked(b->reply, NULL);
    spi_buffer_free(&b->tick);
    spi_world_destroy(b->world);
    spi_ticker_free(&b->ticker);
    ck_assert_uint_eq(b->heap.live, 0);
}

static void add_copies(bench *b, const void *part, size_t count) {
    spi_buffer bytes = {0};
    append_message(&bytes, part);
    uint8_t *room = spi_buffer_reserve(&b->tick, count * bytes.size);
    for (size_t i = 0; i < count; i++) {
        memcpy(room + i * bytes.size, bytes.bytes, bytes.size);
    }
    b->tick.size += count * bytes.size;
    spi_buffer_free(&bytes);
}

/* Frames at 60 Hz of a hand that rests, reaches out from 0.5 s to 1 s, and rests. */
static void add_reach(bench *b, int first_frame, int end_frame) {
    for (int frame = first_frame; frame < end_frame; frame++) {
        double part = fmin(fmax(frame / 30.0 - 1, 0), 1);
        float x = (float)(30 - 30 * cos(M_PI * part));
        append_message(&b->tick, TICK(COMMANDS(SNAPSHOT(1, .time = frame / 60.0,
                                                        LIST(float, positions, x, 0, 0)))));
    }
}

static void add_a_bit_of_everything(bench *b) {
    append_message(&b->tick, TICK(PROFILES(arm_profile), COMMANDS(OPEN(1, .profile = "arm"))));
    append_message(&b->tick, TICK(COMMANDS(BOUNDARY(1, .kind = 1, .context = "slash"))));
    add_reach(b, 25, 50);
    append_message(&b->tick, TICK(COMMANDS(LOCOMOTION(1, .speed = 90), CLOSE(2), CLOSE(1))));
}

TEST(a_reply_echoes_its_ticks_sequence_and_nothing_of_the_last_reply) {
    bench b;
    begin(&b);
    const tick_reply *reply = answer(&b, TICK(.sequence = UINT64_MAX));
    ck_assert(reply->sequence == UINT64_MAX && reply->n_opened == 0);
    ck_assert_uint_eq(answer(&b, TICK())->sequence, 0);
    end(&b);
}

TEST(profiles_are_defined_first_wherever_they_lie_in_the_bytes) {
    bench b;
    begin_empty(&b);
    append_message(&b.tick, TICK(COMMANDS(OPEN(1, .profile = "arm"))));
    const tick_reply *reply = answer(&b, TICK(PROFILES(arm_profile)));
    ck_assert(reply->n_refusals == 0 && reply->n_opened == 1);
    end(&b);
}

TEST(a_refused_command_is_named_and_the_rest_run) {
    bench b;
    begin(&b);
    const tick_reply *reply = answer(
        &b, TICK(COMMANDS(LOCOMOTION(1, .speed = 150), CLOSE(7), LOCOMOTION(1, .speed = 75))));
    assert_refused(reply, CODE(NO_SESSION), "character 7");
    ck_assert(reply->refusals[0]->index == 1 && reply->refusals[0]->character == 7);
    ck_assert_uint_eq(reply->n_play_rates, 2);
    assert_near(reply->play_rates[1]->rate, 0.5, 1e-6);
    end(&b);
}

TEST(a_refused_profile_is_named_by_its_place_among_the_profiles) {
    bench b;
    begin_empty(&b);
    const tick_reply *reply =
        answer(&b, TICK(PROFILES(arm_profile, PROFILE(.name = "p", .up_axis = 9)),
                        COMMANDS(OPEN(1, .profile = "arm"))));
    assert_refused(reply, CODE(BAD_PROFILE), "up_axis");
    ck_assert(reply->refusals[0]->index == 1 && reply->n_opened == 1);
    end(&b);
}

TEST(a_command_from_a_later_protocol_is_refused_alone) {
    static const uint8_t command_with_field_15[] = {0x1A, 4, 0x08, 1, 0x7A, 0};
    bench b;
    begin(&b);
    ck_assert(spi_buffer_append(&b.tick, command_with_field_15, sizeof command_with_field_15));
    const tick_reply *reply = answer(&b, TICK(COMMANDS(LOCOMOTION(1, ))));
    assert_refused(reply, CODE(BAD_COMMAND), "does not know");
    ck_assert_uint_eq(reply->n_play_rates, 1);
    end(&b);
}

TEST(a_stage_is_in_the_reply_to_the_snapshot_that_showed_it) {
    bench b;
    begin(&b);
    size_t responses = 0;
    for (int frame = 0; frame < 120; frame++) {
        add_reach(&b, frame, frame + 1);
        const tick_reply *reply = answer(&b, TICK());
        for (size_t i = 0; i < reply->n_responses; i++, responses++) {
            ck_assert_double_eq(reply->responses[i]->detected_at, frame / 60.0);
        }
    }
    ck_assert_uint_eq(responses, 5);
    end(&b);
}

/* Each '#' stands for a bad byte. Cut off there, each name would be a good one. */
static const struct {
    const Sixphase__V1__Tick *tick;
    Sixphase__V1__RefusalCode code;
} bad_names[] = {
    {TICK(PROFILES(PROFILE(.name = "arm#2"))), CODE(BAD_PROFILE)},
    {TICK(PROFILES(PROFILE(.name = "p", REGIONS(REGION(.name = "r#"))))), CODE(BAD_PROFILE)},
    {TICK(
         PROFILES(PROFILE(.name = "p", REGIONS(REGION(.name = "r", POINTS(POINT(.bone = "b#"))))))),
     CODE(BAD_PROFILE)},
    {TICK(COMMANDS(OPEN(2, .profile = "arm#"))), CODE(NO_PROFILE)},
    {TICK(COMMANDS(OPEN(2, .profile = "arm", .name = "#"))), CODE(BAD_COMMAND)},
    {TICK(COMMANDS(BOUNDARY(1, .kind = 1, .context = "a##b"))), CODE(BAD_COMMAND)},
    {TICK(COMMANDS(BOUNDARY(1, .kind = 1, LIST(text_pointer, regions, "arm#")))),
     CODE(BAD_COMMAND)},
    {TICK(COMMANDS(
         SNAPSHOT(1, LIST(text_pointer, bone_names, "hand#l"), LIST(float, positions, 0, 0, 0)))),
     CODE(BAD_BONE_NAME)},
};

TEST_EACH(a_name_with_a_nul_or_broken_utf8_is_refused_in_valid_utf8, 2 * SPI_COUNT(bad_names)) {
    bench b;
    begin(&b);
    append_message(&b.tick, bad_names[_i / 2].tick);
    for (size_t i = 0; i < b.tick.size; i++) {
        if (b.tick.bytes[i] == '#') {
            b.tick.bytes[i] = _i % 2 ? 0xB1 : 0;
        }
    }
    assert_refused(answer(&b, TICK()), bad_names[_i / 2].code, "?");
    end(&b);
}

TEST(bytes_that_are_no_tick_are_a_fault) {
    bench b;
    begin(&b);
    append_message(&b.tick, TICK(COMMANDS(OPEN(2, .profile = "arm"))));
    b.tick.size--;
    assert_fault(&b, SPI_GRPC_INTERNAL, "sixphase.v1.Tick");
    end(&b);
}

TEST(a_tick_may_have_65536_commands_and_no_more) {
    const Sixphase__V1__Tick *one = TICK(COMMANDS(SNAPSHOT(1, LIST(float, positions, 1, 2, 3))));
    bench b;
    begin(&b);
    add_copies(&b, one, 65536);
    ck_assert_uint_eq(answer(&b, TICK())->n_refusals, 0);
    add_copies(&b, one, 65537);
    assert_fault(&b, SPI_GRPC_RESOURCE_EXHAUSTED, "65537 commands, over the limit of 65536");
    end(&b);
}

TEST(a_profile_that_decodes_to_too_much_is_a_fault_and_its_memory_is_given_back) {
    bench b;
    begin(&b);
    size_t live = b.heap.live;
    static const char profile_of_2_mib[] = "\x12\x80\x80\x80\x01";
    ck_assert(spi_buffer_append(&b.tick, profile_of_2_mib, sizeof profile_of_2_mib - 1));
    add_copies(&b, PROFILE(REGIONS(REGION())), 1 << 20);
    assert_fault(&b, SPI_GRPC_RESOURCE_EXHAUSTED, "32 MiB once decoded");
    ck_assert_uint_eq(b.heap.live, live);
    ck_assert_uint_eq(answer(&b, TICK(.sequence = 5))->sequence, 5);
    end(&b);
}

TEST(a_reply_past_16_mib_is_a_fault_and_its_memory_is_given_back) {
    char name[SPI_MAX_NAME_SIZE + 1] = {0};
    memset(name, 'n', SPI_MAX_NAME_SIZE);
    bench b;
    begin(&b);
    answer(&b, TICK(PROFILES(PROFILE(.name = "p", REGIONS(REGION(.name = name))))));
    add_copies(&b, TICK(COMMANDS(OPEN(1, .profile = "p"))), 65536);
    assert_fault(&b, SPI_GRPC_RESOURCE_EXHAUSTED, "the reply is over the limit of 16 MiB");
    spi_ticker_trim(&b.ticker);
    ck_assert_uint_eq(b.ticker.reply.buffer.capacity, 0);
    ck_assert_uint_eq(answer(&b, TICK(.sequence = 5))->sequence, 5);
    end(&b);
}

TEST(a_steady_frame_allocates_nothing) {
    bench b;
    begin(&b);
    size_t allocations = b.heap.allocations;
    for (int frame = 0; frame < 120; frame++) {
        add_reach(&b, frame, frame + 1);
        answer(&b, TICK(COMMANDS(LOCOMOTION(1, .speed = 90))));
        spi_ticker_trim(&b.ticker);
    }
    ck_assert_uint_eq(b.heap.allocations, allocations);
    end(&b);
}

TEST(any_allocation_that_fails_is_a_fault_or_costs_only_a_note_and_leaks_nothing) {
    size_t faults = 0;
    bool reached = true;
    for (size_t nth = 1; reached; nth++) {
        bench b;
        begin_empty(&b);
        b.heap.fail_at = b.heap.allocations + nth;
        add_a_bit_of_everything(&b);
        bool failed = run(&b) == NULL;
        reached = heap_failed(&b.heap);
        faults += failed;
        ck_assert(!failed || reached);
        ck_assert(!failed || strcmp(b.fault.error.message, "the server is out of memory") == 0);
        end(&b);
    }
    ck_assert_uint_ge(faults, 4);
}

TEST(a_damaged_tick_is_answered_or_is_a_fault) {
    test_random random = {7};
    size_t answered = 0;
    for (int i = 0; i < 300; i++) {
        bench b;
        begin_empty(&b);
        add_a_bit_of_everything(&b);
        b.tick.bytes[random_below(&random, (uint32_t)b.tick.size)] = (uint8_t)random_bits(&random);
        bool has_reply = run(&b) != NULL;
        ck_assert(has_reply || b.fault.code == SPI_GRPC_INTERNAL);
        answered += has_reply;
        end(&b);
    }
    ck_assert(answered > 0 && answered < 300);
}

TEST_EACH(a_command_in_parts_is_merged_and_groups_are_skipped, 2) {
    /* A group that holds what would be a bad profile. With it, the whole tick is decoded. */
    static const char group[] = "\x7b\x12\x00\x73\x74\x7c";
    static const char command[] = "\x1a\x0f\x12\x05\x0a\x03"
                                  "arm\x7b\x7c\x12\x02\x18\x01\x08\x02";
    bench b;
    begin(&b);
    ck_assert(_i == 0 || spi_buffer_append(&b.tick, group, sizeof group - 1));
    ck_assert(spi_buffer_append(&b.tick, command, sizeof command - 1));
    const tick_reply *reply = run(&b);
    ck_assert_msg(reply, "%s", b.fault.error.message);
    ck_assert_uint_eq(reply->n_refusals, 0);
    ck_assert_uint_eq(reply->n_opened, 1);
    ck_assert_uint_eq(reply->opened[0]->character, 2);
    end(&b);
}
