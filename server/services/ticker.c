#include "server/services/ticker.h"

#include "base/hints.h"
#include "proto/wire/profile.h"
#include "server/services/fast_tick.h"
#include "server/services/read_command.h"
#include "sixphase/v1/analyzer.pb-c.h"

enum {
    KEPT_REPLY_SIZE = 1 << 20
};

spi_ticker spi_ticker_make(const spi_allocator *allocator) {
    return (spi_ticker){
        .arena = {.limit = SPI_MAX_DECODED_SIZE, .allocator = allocator},
        .reply.buffer.allocator = allocator,
    };
}

void spi_ticker_free(spi_ticker *ticker) {
    spi_arena_free(&ticker->arena);
    spi_buffer_free(&ticker->reply.buffer);
}

static void take_event(void *user, const sp_event *event) {
    spi_ticker *ticker = user;
    ticker->events[event->kind]++;
    spi_reply_add_event(&ticker->reply, event);
    if (ticker->tap) {
        ticker->tap->events.take(ticker->tap->events.user, event);
    }
}

static void take_opened(void *user, uint64_t character, const spi_profile *profile) {
    spi_ticker *ticker = user;
    ticker->events[SPI_OPENED_COUNT]++;
    spi_reply_add_opened(&ticker->reply, character, profile);
    if (ticker->tap) {
        ticker->tap->events.opened(ticker->tap->events.user, character, profile);
    }
}

/* A reply that fails ends its world. */
static bool take_lesson(void *user, uint64_t character, const spi_profile *profile,
                        const spi_lesson *lesson) {
    spi_reply_add_lesson(&((spi_ticker *)user)->reply, character, profile, lesson);
    return true;
}

spi_sink spi_ticker_sink(spi_ticker *ticker) {
    return (spi_sink){take_event, ticker, take_opened, take_lesson};
}

bool spi_ticker_needs_trim(const spi_ticker *ticker) {
    return ticker->reply.buffer.capacity > KEPT_REPLY_SIZE;
}

void spi_ticker_trim(spi_ticker *ticker) {
    if (spi_ticker_needs_trim(ticker)) {
        spi_buffer_free(&ticker->reply.buffer);
    }
}

static bool check_reply(const spi_reply *reply, spi_fault *fault) {
    if (reply->failure == SPI_REPLY_TOO_LARGE) {
        return spi_fault_set(fault, SPI_GRPC_RESOURCE_EXHAUSTED,
                             "the reply is over the limit of %d MiB; split the tick into several",
                             SPI_MAX_REPLY_SIZE >> 20);
    }
    return reply->failure == SPI_REPLY_NO_FAILURE || spi_fault_no_memory(fault);
}

/* Notes how a profile or a command fared, and returns whether the tick can go on. */
static bool report(spi_ticker *ticker, size_t index, uint64_t character, sp_status status,
                   const spi_error *error, spi_fault *fault) {
    if (status == SP_NO_MEMORY) {
        return spi_fault_no_memory(fault);
    }
    if (status != SP_OK) {
        ticker->refusals[status]++;
        spi_reply_add_refusal(&ticker->reply, (uint32_t)index, character, status, error);
    }
    return check_reply(&ticker->reply, fault);
}

static sp_status define_profile(spi_world *world, const void *bytes, size_t size,
                                const spi_allocator *allocator, spi_error *error) {
    spi_owned_spec owned = {allocator};
    sp_status status = spi_read_profile(bytes, size, &owned, error);
    if (status == SP_OK) {
        status = spi_world_define_profile(world, &owned.spec, error);
    } else if (status == SP_BAD_PROFILE) {
        spi_world_note_bad_profile(world, error);
    }
    spi_owned_spec_free(&owned);
    return status;
}

/* protobuf-c has found the tick to be well-formed. Its profiles are read as the SDK reads them. */
static bool define_profiles(spi_ticker *ticker, spi_world *world, const uint8_t *tick,
                            const uint8_t *end, spi_fault *fault) {
    const uint8_t *bytes = NULL;
    for (size_t i = 0, size = 0; (bytes = spi_next_profile(&tick, end, &size)); i++) {
        spi_error error;
        sp_status status = define_profile(world, bytes, size, ticker->arena.allocator, &error);
        if (!report(ticker, i, 0, status, &error, fault)) {
            return false;
        }
    }
    return true;
}

static bool run_command(spi_ticker *ticker, spi_world *world, size_t index,
                        const spi_command *command, const Sixphase__V1__Command *message,
                        spi_fault *fault) {
    spi_error error;
    sp_status status = spi_world_run(world, command, &error);
    if (ticker->tap && status != SP_NO_MEMORY) {
        ticker->tap->command_ran(ticker->tap->events.user, (uint32_t)index, command, message,
                                 status, &error);
    }
    return report(ticker, index, command->character, status, &error, fault);
}

static bool run_message(spi_ticker *ticker, spi_world *world, size_t index,
                        const Sixphase__V1__Command *message, spi_fault *fault) {
    spi_command command = spi_read_command(message);
    if (command.kind == SPI_COMMAND_LESSON &&
        !(command.lesson = spi_read_lesson_message(message->lesson, &ticker->arena))) {
        return spi_fault_no_memory(fault);
    }
    return run_command(ticker, world, index, &command, message, fault);
}

static bool begin_tick(spi_ticker *ticker, spi_world *world, uint64_t sequence, size_t commands,
                       spi_fault *fault) {
    if (commands > SPI_MAX_TICK_COMMANDS) {
        return spi_fault_set(
            fault, SPI_GRPC_RESOURCE_EXHAUSTED,
            "the tick has %zu commands, over the limit of %d; split it into several", commands,
            SPI_MAX_TICK_COMMANDS);
    }
    spi_world_begin_tick(world, ticker->now);
    spi_reply_begin(&ticker->reply, sequence);
    if (ticker->draining) {
        spi_reply_add_draining(&ticker->reply);
    }
    ticker->commands += commands;
    return true;
}

static bool run_decoded(spi_ticker *ticker, spi_world *world, const uint8_t *bytes, size_t size,
                        spi_fault *fault) {
    const Sixphase__V1__Tick *tick =
        spi_decode(&ticker->arena, &sixphase__v1__tick__descriptor, bytes, size, fault);
    bool going = tick && begin_tick(ticker, world, tick->sequence, tick->n_commands, fault) &&
                 define_profiles(ticker, world, bytes, bytes + size, fault);
    for (size_t i = 0; going && i < tick->n_commands; i++) {
        going = run_message(ticker, world, i, tick->commands[i], fault);
    }
    return going;
}

/* A command that cannot be decoded is found only once those before it have run. That is never
 * seen, since it ends the world. */
SPI_RARE static bool decode_and_run(spi_ticker *ticker, spi_world *world, size_t index,
                                    spi_wire_reader bytes, spi_fault *fault) {
    const Sixphase__V1__Command *message =
        spi_decode(&ticker->arena, &sixphase__v1__command__descriptor, bytes.next,
                   spi_wire_left(bytes), fault);
    return message && run_message(ticker, world, index, message, fault);
}

SPI_HOT static bool run_fast(spi_ticker *ticker, spi_world *world, spi_fast_tick *tick,
                             spi_fault *fault) {
    bool going = begin_tick(ticker, world, tick->sequence, tick->command_count, fault);
    for (size_t i = 0; going && i < tick->command_count; i++) {
        spi_wire_reader bytes = spi_fast_tick_next(tick);
        spi_command command;
        if (spi_fast_command_read(bytes, &command)) {
            going = run_command(ticker, world, i, &command, NULL, fault);
        } else {
            going = decode_and_run(ticker, world, i, bytes, fault);
        }
    }
    return going;
}

const spi_buffer *spi_ticker_run(spi_ticker *ticker, spi_world *world, const uint8_t *bytes,
                                 size_t size, spi_fault *fault) {
    spi_fast_tick plain;
    bool ran = spi_fast_tick_read(bytes, size, &plain)
                   ? run_fast(ticker, world, &plain, fault)
                   : run_decoded(ticker, world, bytes, size, fault);
    if (ran) {
        spi_world_end_tick(world);
    }
    spi_arena_reset(&ticker->arena);
    return ran && check_reply(&ticker->reply, fault) ? &ticker->reply.buffer : NULL;
}
