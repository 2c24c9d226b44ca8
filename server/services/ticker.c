#include "server/services/ticker.h"

#include <assert.h>

#include "base/hints.h"
#include "proto/wire/profile.h"
#include "server/services/fast_tick.h"
#include "server/services/read_command.h"
#include "server/services/tick_field.h"
#include "sixphase/v1/analyzer.pb-c.h"

enum {
    KEPT_REPLY_SIZE = 1 << 20,
    LONG_STEP_SIZE = 4 << 10, /* bytes to decode */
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

static bool run_command(spi_ticker *ticker, spi_world *world, size_t index,
                        const spi_command *command, const Sixphase__V1__Command *message,
                        spi_fault *fault) {
    spi_error error;
    sp_status status = spi_world_run(world, command, &error);
    if (ticker->tap && status != SP_NO_MEMORY) {
        ticker->tap->command_ran(ticker->tap->events.user, (uint32_t)index, command, message,
                                 status, &error);
    }
    return SPI_LIKELY(status == SP_OK && ticker->reply.failure == SPI_REPLY_NO_FAILURE) ||
           report(ticker, index, command->character, status, &error, fault);
}

/* A command that cannot be decoded is found only once those before it have run. That is never
 * seen, since it ends the world. */
SPI_RARE static bool decode_and_run(spi_ticker *ticker, spi_world *world, size_t index,
                                    spi_wire_reader bytes, spi_fault *fault) {
    spi_arena_reset(&ticker->arena);
    const Sixphase__V1__Command *message =
        spi_decode(&ticker->arena, &sixphase__v1__command__descriptor, bytes.next,
                   spi_wire_left(bytes), fault);
    if (!message) {
        return false;
    }
    spi_command command = spi_read_command(message);
    if (command.kind == SPI_COMMAND_LESSON &&
        !(command.lesson = spi_read_lesson_message(message->lesson, &ticker->arena))) {
        return spi_fault_no_memory(fault);
    }
    return run_command(ticker, world, index, &command, message, fault);
}

/* ---- The stages. Each returns whether the slice goes on. ------------------------------------- */

static bool enter(spi_tick_run *run, spi_tick_stage stage) {
    run->stage = stage;
    run->offset = run->index = 0;
    return !spi_tick_is_over(run);
}

static spi_wire_reader rest_of(const spi_tick_run *run) {
    return (spi_wire_reader){run->bytes + run->offset, run->bytes + run->size};
}

static spi_tick_field take_field(spi_tick_run *run) {
    spi_wire_reader rest = rest_of(run);
    spi_tick_field field = spi_tick_field_take(&rest);
    run->offset += spi_wire_left(field.whole);
    return field;
}

static bool goes_on_after(spi_slice *slice, spi_wire_reader decoded) {
    return spi_wire_left(decoded) > LONG_STEP_SIZE ? !spi_slice_is_over(slice)
                                                   : !spi_slice_step_ends(slice);
}

static bool begin(spi_ticker *ticker, spi_tick_run *run, size_t commands, spi_tick_stage next,
                  spi_fault *fault) {
    if (commands > SPI_MAX_TICK_COMMANDS) {
        spi_fault_set(fault, SPI_GRPC_RESOURCE_EXHAUSTED,
                      "the tick has %zu commands, over the limit of %d; split it into several",
                      commands, SPI_MAX_TICK_COMMANDS);
        return enter(run, SPI_TICK_FAILED);
    }
    spi_world_begin_tick(run->world, ticker->now);
    spi_reply_begin(&ticker->reply, run->sequence);
    if (ticker->draining) {
        spi_reply_add_draining(&ticker->reply);
    }
    ticker->commands += commands;
    return enter(run, next);
}

static bool glance(spi_ticker *ticker, spi_tick_run *run, spi_fault *fault) {
    spi_fast_tick plain;
    if (!spi_fast_tick_read(run->bytes, run->size, &plain)) {
        return enter(run, SPI_TICK_SURVEY);
    }
    run->sequence = plain.sequence;
    if (!begin(ticker, run, plain.command_count, SPI_TICK_COMMANDING, fault)) {
        return false;
    }
    run->offset = run->size - spi_wire_left(plain.commands);
    return true;
}

static bool survey(spi_ticker *ticker, spi_tick_run *run, spi_slice *slice, spi_fault *fault) {
    if (run->offset == run->size) {
        return begin(ticker, run, run->index, SPI_TICK_DEFINING, fault);
    }
    spi_tick_field field = take_field(run);
    if (field.tag == SPI_TICK_COMMAND_TAG) {
        run->index++;
        return !spi_slice_step_ends(slice);
    }
    spi_arena_reset(&ticker->arena);
    const Sixphase__V1__Tick *part =
        spi_decode(&ticker->arena, &sixphase__v1__tick__descriptor, field.whole.next,
                   spi_wire_left(field.whole), fault);
    if (!part) {
        return enter(run, SPI_TICK_FAILED);
    }
    if (field.tag == SPI_TICK_SEQUENCE_TAG) {
        run->sequence = part->sequence;
    }
    return goes_on_after(slice, field.whole);
}

/* The survey has found the profiles to be well-formed. They are read as the SDK reads them. */
static bool define(spi_ticker *ticker, spi_tick_run *run, spi_slice *slice, spi_fault *fault) {
    if (run->offset == run->size) {
        return enter(run, SPI_TICK_COMMANDING);
    }
    spi_tick_field field = take_field(run);
    if (field.tag != SPI_TICK_PROFILE_TAG) {
        return goes_on_after(slice, field.whole);
    }
    spi_error error;
    sp_status status = define_profile(run->world, field.content.next, spi_wire_left(field.content),
                                      ticker->arena.allocator, &error);
    if (!report(ticker, run->index++, 0, status, &error, fault)) {
        return enter(run, SPI_TICK_FAILED);
    }
    return !spi_slice_is_over(slice);
}

/* Any field, of which only a command concerns this stage. */
SPI_APART static bool run_field(spi_ticker *ticker, spi_tick_run *run, spi_slice *slice,
                                spi_fault *fault) {
    spi_tick_field field = take_field(run);
    if (field.tag != SPI_TICK_COMMAND_TAG) {
        return goes_on_after(slice, field.whole);
    }
    if (!decode_and_run(ticker, run->world, run->index++, field.content, fault)) {
        return enter(run, SPI_TICK_FAILED);
    }
    return !spi_slice_is_over(slice);
}

/* The commands of every frame, up to the first that is not one. */
SPI_HOT static bool run_commands(spi_ticker *ticker, spi_tick_run *run, spi_slice *slice,
                                 spi_fault *fault) {
    spi_world *world = run->world;
    spi_wire_reader rest = rest_of(run);
    size_t index = run->index;
    bool goes_on = true;
    while (goes_on) {
        spi_wire_reader ahead = rest;
        spi_wire_reader bytes;
        spi_command command;
        if (!spi_wire_take_tag(&ahead, SPI_TICK_COMMAND_TAG) ||
            !spi_wire_read_delimited(&ahead, &bytes) || !spi_fast_command_read(bytes, &command)) {
            break;
        }
        rest = ahead;
        if (!run_command(ticker, world, index, &command, NULL, fault)) {
            return enter(run, SPI_TICK_FAILED);
        }
        goes_on = ++index % SPI_SLICE_STRIDE != 0 || !spi_slice_is_over(slice);
    }
    run->index = index;
    run->offset = run->size - spi_wire_left(rest);
    if (run->offset == run->size) {
        return enter(run, SPI_TICK_ANALYZING);
    }
    return goes_on && run_field(ticker, run, slice, fault);
}

static bool analyze(spi_ticker *ticker, spi_tick_run *run, spi_slice *slice, spi_fault *fault) {
    if (spi_world_analyze_one(run->world)) {
        return !spi_slice_step_ends(slice);
    }
    return enter(run, check_reply(&ticker->reply, fault) ? SPI_TICK_ANSWERED : SPI_TICK_FAILED);
}

static bool step(spi_ticker *ticker, spi_tick_run *run, spi_slice *slice, spi_fault *fault) {
    switch (run->stage) {
    case SPI_TICK_NEW:
        return glance(ticker, run, fault);
    case SPI_TICK_SURVEY:
        return survey(ticker, run, slice, fault);
    case SPI_TICK_DEFINING:
        return define(ticker, run, slice, fault);
    case SPI_TICK_COMMANDING:
        return run_commands(ticker, run, slice, fault);
    default:
        return analyze(ticker, run, slice, fault);
    }
}

void spi_ticker_advance(spi_ticker *ticker, spi_tick_run *run, spi_slice slice, spi_fault *fault) {
    assert(!spi_tick_is_over(run));
    while (step(ticker, run, &slice, fault)) {
    }
    spi_arena_reset(&ticker->arena);
}

const spi_buffer *spi_ticker_run(spi_ticker *ticker, spi_world *world, const uint8_t *bytes,
                                 size_t size, spi_fault *fault) {
    spi_tick_run run = {world, size > 0 ? bytes : (const uint8_t *)"", size};
    spi_ticker_advance(ticker, &run, (spi_slice){0}, fault);
    return run.stage == SPI_TICK_ANSWERED ? &ticker->reply.buffer : NULL;
}
