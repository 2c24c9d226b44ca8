#include "server/services/ticker.h"

#include "proto/messages/read_profile.h"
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

static void take_event(void *user, const spi_event *event) {
    spi_ticker *ticker = user;
    ticker->events[event->kind]++;
    spi_reply_add_event(&ticker->reply, event);
    if (ticker->tap) {
        ticker->tap->events.take(ticker->tap->events.user, event);
    }
}

spi_sink spi_ticker_sink(spi_ticker *ticker) {
    return (spi_sink){take_event, ticker};
}

void spi_ticker_trim(spi_ticker *ticker) {
    if (ticker->reply.buffer.capacity > KEPT_REPLY_SIZE) {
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
static bool report(spi_ticker *ticker, size_t index, uint64_t character, spi_status status,
                   const spi_error *error, spi_fault *fault) {
    if (status == SPI_NO_MEMORY) {
        return spi_fault_no_memory(fault);
    }
    if (status != SPI_OK) {
        ticker->refusals[status]++;
        spi_reply_add_refusal(&ticker->reply, (uint32_t)index, character, status, error);
    }
    return check_reply(&ticker->reply, fault);
}

static bool define_profiles(spi_ticker *ticker, spi_world *world, const Sixphase__V1__Tick *tick,
                            spi_fault *fault) {
    for (size_t i = 0; i < tick->n_profiles; i++) {
        spi_profile_spec spec;
        if (!spi_read_profile(tick->profiles[i], &ticker->arena, &spec)) {
            return spi_fault_from_arena(fault, &ticker->arena);
        }
        spi_error error;
        spi_status status = spi_world_define_profile(world, &spec, &error);
        if (!report(ticker, i, 0, status, &error, fault)) {
            return false;
        }
    }
    return true;
}

static bool run_commands(spi_ticker *ticker, spi_world *world, const Sixphase__V1__Tick *tick,
                         spi_fault *fault) {
    for (size_t i = 0; i < tick->n_commands; i++) {
        spi_command command = spi_read_command(tick->commands[i]);
        spi_error error;
        spi_status status = spi_world_run(world, &command, &error);
        if (ticker->tap && status != SPI_NO_MEMORY) {
            ticker->tap->command_ran(ticker->tap->events.user, (uint32_t)i, &command,
                                     tick->commands[i], status, &error);
        }
        if (!report(ticker, i, command.character, status, &error, fault)) {
            return false;
        }
    }
    return true;
}

static bool run_tick(spi_ticker *ticker, spi_world *world, const Sixphase__V1__Tick *tick,
                     spi_fault *fault) {
    if (tick->n_commands > SPI_MAX_TICK_COMMANDS) {
        return spi_fault_set(
            fault, SPI_GRPC_RESOURCE_EXHAUSTED,
            "the tick has %zu commands, over the limit of %d; split it into several",
            tick->n_commands, SPI_MAX_TICK_COMMANDS);
    }
    spi_world_begin_tick(world, ticker->now);
    spi_reply_begin(&ticker->reply, tick->sequence);
    if (ticker->draining) {
        spi_reply_add_draining(&ticker->reply);
    }
    ticker->commands += tick->n_commands;
    if (!define_profiles(ticker, world, tick, fault) || !run_commands(ticker, world, tick, fault)) {
        return false;
    }
    spi_world_end_tick(world);
    return check_reply(&ticker->reply, fault);
}

const spi_buffer *spi_ticker_run(spi_ticker *ticker, spi_world *world, const uint8_t *bytes,
                                 size_t size, spi_fault *fault) {
    const Sixphase__V1__Tick *tick =
        spi_decode(&ticker->arena, &sixphase__v1__tick__descriptor, bytes, size, fault);
    bool answered = tick && run_tick(ticker, world, tick, fault);
    spi_arena_reset(&ticker->arena);
    return answered ? &ticker->reply.buffer : NULL;
}
