/* What the server reads in place, protobuf-c reads too, and to the same bits. The input is tried as
 * a tick and as one command, which a fuzzer can change without mending the lengths around it. */
#include "server/services/fast_tick.h"
#include "server/services/tick_field.h"
#include "tests/fuzz/require.h"
#include "tests/fuzz/samples.h"
#include "tests/fuzz/target.h"

static void require_bits(const void *own, size_t own_size, const void *theirs, size_t size) {
    REQUIRE(own_size == size && (size == 0 || memcmp(own, theirs, size) == 0));
}

#define REQUIRE_NUMBER(field)                                                                      \
    require_bits(&own->field, sizeof own->field, &theirs->field, sizeof theirs->field)
#define REQUIRE_ARRAY(field, count)                                                                \
    require_bits(own->field, own->count * sizeof own->field[0], theirs->field,                     \
                 theirs->n_##field * sizeof theirs->field[0])

static void require_snapshot(const spi_snapshot *own, const Sixphase__V1__Snapshot *theirs) {
    REQUIRE(own->bone_name_count == theirs->n_bone_names && theirs->base.n_unknown_fields == 0);
    REQUIRE_NUMBER(time);
    REQUIRE_NUMBER(applied_rate);
    REQUIRE_ARRAY(positions, position_count);
    REQUIRE_ARRAY(rotations, rotation_count);
    REQUIRE_ARRAY(scales, scale_count);
    REQUIRE_ARRAY(component, component_count);
}

static void require_locomotion(const spi_locomotion *own, const Sixphase__V1__Locomotion *theirs) {
    REQUIRE(theirs->base.n_unknown_fields == 0);
    REQUIRE_NUMBER(speed);
    REQUIRE_NUMBER(gait);
    REQUIRE_NUMBER(crouch);
    REQUIRE_NUMBER(scale);
}

/* `theirs` is what protobuf-c made of the bytes, or NULL. Returns whether they are plain. */
static bool check_command(spi_wire_reader bytes, const Sixphase__V1__Command *theirs) {
    /* The server does not clear these between commands. */
    spi_command own;
    memset(&own, 0xA5, sizeof own);
    if (!spi_fast_command_read(bytes, &own)) {
        return false;
    }
    REQUIRE(theirs && own.character == theirs->character);
    if (own.kind == SPI_COMMAND_SNAPSHOT) {
        REQUIRE(theirs->kind_case == SIXPHASE__V1__COMMAND__KIND_SNAPSHOT);
        require_snapshot(&own.snapshot, theirs->snapshot);
    } else {
        REQUIRE(own.kind == SPI_COMMAND_LOCOMOTION &&
                theirs->kind_case == SIXPHASE__V1__COMMAND__KIND_LOCOMOTION);
        require_locomotion(&own.locomotion, theirs->locomotion);
    }
    return true;
}

static Sixphase__V1__Command *decode_command(spi_wire_reader bytes) {
    return sixphase__v1__command__unpack(NULL, spi_wire_left(bytes), bytes.next);
}

static bool try_as_command(spi_wire_reader bytes) {
    Sixphase__V1__Command *theirs = decode_command(bytes);
    bool plain = check_command(bytes, theirs);
    sixphase__v1__command__free_unpacked(theirs, NULL);
    return plain;
}

/* The server leaves a command that is not plain to protobuf-c, which may yet refuse it. */
static bool every_command_decodes(spi_fast_tick tick) {
    bool decodes = true;
    for (size_t i = 0; i < tick.command_count; i++) {
        spi_wire_reader bytes = spi_tick_field_take(&tick.commands).content;
        Sixphase__V1__Command *alone = decode_command(bytes);
        check_command(bytes, alone);
        decodes &= alone != NULL;
        sixphase__v1__command__free_unpacked(alone, NULL);
    }
    return decodes;
}

static bool try_as_tick(const uint8_t *bytes, size_t size) {
    spi_fast_tick own;
    if (!spi_fast_tick_read(bytes, size, &own)) {
        return false;
    }
    Sixphase__V1__Tick *theirs = sixphase__v1__tick__unpack(NULL, size, bytes);
    REQUIRE(every_command_decodes(own) == (theirs != NULL));
    if (!theirs) {
        return false;
    }
    REQUIRE(own.sequence == theirs->sequence && own.command_count == theirs->n_commands &&
            theirs->n_profiles == 0);
    for (size_t i = 0; i < own.command_count; i++) {
        check_command(spi_tick_field_take(&own.commands).content, theirs->commands[i]);
    }
    sixphase__v1__tick__free_unpacked(theirs, NULL);
    return true;
}

static bool run(const uint8_t *bytes, size_t size) {
    bool fast_command = try_as_command((spi_wire_reader){bytes, bytes + size});
    return try_as_tick(bytes, size) || fast_command;
}

static void make_seeds(seed_sink sink) {
    static float most[3 * 256];
    Sixphase__V1__Command *commands[] = {
        LOCOMOTION(UINT64_MAX, .speed = 150, .gait = 1, .crouch = 0.5f, .scale = 2),
        SNAPSHOT(1, .time = 0.5, .applied_rate = 1, LIST(float, positions, 9, 20, 140),
                 LIST(float, rotations, 0, 0, 0, 1), LIST(float, scales, 1, 1, 1),
                 LIST(double, component, 5, 5, 0, 0, 0, 0, 1, 2, 2, 2)),
        SNAPSHOT(300, .n_positions = SPI_COUNT(most), .positions = most),
    };
    spi_buffer bytes = {0};
    for (size_t i = 0; i < SPI_COUNT(commands); i++) {
        add_message(&bytes, commands[i]);
        seed_with_buffer(sink, &bytes);
    }
    add_message(&bytes, TICK(.sequence = 1000, COMMANDS(OPEN(1, .profile = "hero"), commands[1],
                                                        commands[0], CLOSE(1))));
    seed_with_buffer(sink, &bytes);
}

const fuzz_target fuzz_fast_tick = {"plain-tick", run, make_seeds};
