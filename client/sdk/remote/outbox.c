#include "client/sdk/remote/outbox.h"

#include <assert.h>
#include <string.h>

#include "base/text.h"
#include "client/sdk/profile_input.h"
#include "client/sdk/remote/fast_commands.h"
#include "net/grpc/framing.h"

/* Generous guesses at a reply's bytes. A tick ends once they add up to half of a reply's limit. */
enum {
    REPLY_BUDGET = SPI_MAX_REPLY_SIZE / 2,
    ANSWER_SIZE = 256,     /* a play rate, or a refusal that only the server can give */
    EVENT_SIZE = 112,      /* without its region's or foot's name, and its context */
    EVENTS_A_REGION = 8,   /* in one analysis */
    EVENTS_A_FOOT = 3,     /* a landing, a lift-off and an offset */
    NAME_OVERHEAD = 3,     /* a string's tag and length */
    PROFILES_A_TICK = 128, /* so many of the largest stay within a tick's limit once decoded */
};

enum {
    TICK_HEAD_ROOM = SPI_GRPC_PREFIX_SIZE + SPI_WIRE_MAX_FIELD, /* the prefix and the sequence */
    /* But for pinned actions, the largest is a profile at all its limits, with half as many. */
    LARGEST_FIELD = 512 << 10,
};

static_assert(REPLY_BUDGET / ANSWER_SIZE <= SPI_MAX_TICK_COMMANDS,
              "the reply's budget must also bound the commands of a tick");

typedef struct mark {
    uint64_t sequence;
    uint64_t poses;
} mark;

spi_outbox spi_outbox_make(const spi_allocator *allocator) {
    return (spi_outbox){
        .ticks.allocator = allocator,
        .marks.allocator = allocator,
    };
}

void spi_outbox_free(spi_outbox *outbox) {
    spi_buffer_free(&outbox->ticks);
    spi_buffer_free(&outbox->marks);
    outbox->complete = outbox->sealed = 0;
    outbox->draft = (spi_draft){0};
}

/* ---- What a reply may hold ------------------------------------------------------------------- */

/* Of one event from each region. */
static size_t events_size(const spi_outbox *outbox, const spi_profile *profile) {
    size_t size = 0;
    for (size_t i = 0; profile && i < profile->region_count; i++) {
        size += EVENT_SIZE + strlen(profile->regions[i].name) + outbox->longest_context;
    }
    return size;
}

/* Of one analysis's events, but for their contexts and for forecasts. */
static size_t analysis_size(const spi_profile *profile) {
    size_t size = 0;
    for (size_t i = 0; i < profile->region_count; i++) {
        size += EVENTS_A_REGION * (EVENT_SIZE + strlen(profile->regions[i].name));
    }
    for (size_t i = 0; i < profile->foot_count; i++) {
        size += EVENTS_A_FOOT * (EVENT_SIZE + strlen(profile->feet[i].name));
    }
    return size;
}

static size_t opened_size(const spi_profile *profile) {
    size_t size = 0;
    for (size_t i = 0; i < profile->bone_count; i++) {
        size += NAME_OVERHEAD + strlen(profile->bones[i]);
    }
    size_t parts = (size_t)profile->region_count + profile->foot_count;
    return size + parts * (NAME_OVERHEAD + SPI_MAX_NAME_SIZE);
}

/* Of one forecast for each strike that the regions could have, which leaves room for an action's
 * hits and its lesson too. Only a named action has any. */
static size_t forecasts_size(const spi_outbox *outbox, const spi_profile *profile) {
    return outbox->longest_context > 0 ? SPI_MAX_STRIKES * events_size(outbox, profile) : 0;
}

/* Of the end of a session's cycles, and the withdrawal of its forecasts. */
static size_t ending_size(const spi_outbox *outbox, const spi_profile *profile) {
    return events_size(outbox, profile) + forecasts_size(outbox, profile);
}

static size_t contexts_size(const spi_outbox *outbox, const spi_profile *profile) {
    return outbox->longest_context * EVENTS_A_REGION * profile->region_count;
}

/* After a boundary, each region may withdraw one action's strikes and foretell another's. */
static size_t turnover_size(const spi_outbox *outbox, const spi_profile *profile) {
    return 2 * forecasts_size(outbox, profile);
}

/* It also notes what the command means for the replies to later ones. */
static size_t reply_size(spi_outbox *outbox, spi_character *character, const spi_command *command) {
    size_t size = 0;
    switch (command->kind) {
    case SPI_COMMAND_SNAPSHOT:
        size = character->boundary_waits ? turnover_size(outbox, character->profile) : 0;
        character->boundary_waits &=
            character->has_looped ||
            spi_same_time(command->snapshot.time, character->watermark.latest);
        outbox->poses++;
        return size + character->analysis_size + contexts_size(outbox, character->profile);
    case SPI_COMMAND_BOUNDARY:
        size = strlen(spi_text_or_empty(command->boundary.context));
        outbox->longest_context = size > outbox->longest_context ? size : outbox->longest_context;
        character->boundary_waits = true;
        character->has_looped |= command->boundary.loop_length > 0;
        return 0;
    case SPI_COMMAND_OPEN:
        character->analysis_size = analysis_size(character->profile);
        return opened_size(character->profile);
    case SPI_COMMAND_ADVANCE:
        return character->analysis_size + contexts_size(outbox, character->profile) +
               turnover_size(outbox, character->profile);
    case SPI_COMMAND_LESSON: /* counted so that a tick of them stays within its limit once decoded
                              */
        return command->lesson->action.strike_count * (size_t)EVENT_SIZE;
    case SPI_COMMAND_RESET:
        return ending_size(outbox, character->profile);
    default:
        return 0;
    }
}

/* ---- Writing --------------------------------------------------------------------------------- */

/* Whether there is a draft that is sure to have room for any command, or profile that pins nothing.
 */
static inline bool draft_has_room(const spi_outbox *outbox) {
    size_t size = outbox->ticks.size - outbox->complete;
    return size > 0 && size <= SPI_MAX_TICK_SIZE - LARGEST_FIELD &&
           outbox->draft.reply_size < REPLY_BUDGET;
}

static void end_tick(spi_outbox *outbox) {
    size_t size = outbox->ticks.size - outbox->complete;
    if (size > 0) {
        assert(size <= SPI_MAX_TICK_SIZE);
        spi_grpc_write_prefix(outbox->ticks.bytes + outbox->complete,
                              (uint32_t)size - SPI_GRPC_PREFIX_SIZE);
    }
    outbox->complete = outbox->ticks.size;
    outbox->draft = (spi_draft){0};
}

/* Ends the draft, and begins one with room for `size` bytes. Returns that room, or NULL. */
SPI_RARE static uint8_t *begin_tick(spi_outbox *outbox, size_t size) {
    uint8_t *out = spi_buffer_reserve(&outbox->ticks, TICK_HEAD_ROOM + size);
    mark begun = {outbox->sequence + 1, outbox->poses};
    if (!out || !spi_buffer_append(&outbox->marks, &begun, sizeof begun)) {
        return NULL;
    }
    end_tick(outbox);
    out = spi_wire_put_varint(out + SPI_GRPC_PREFIX_SIZE, 1, ++outbox->sequence);
    outbox->ticks.size = (size_t)(out - outbox->ticks.bytes);
    return out;
}

bool spi_outbox_add(spi_outbox *outbox, spi_character *character, const spi_command *command,
                    const spi_profile *ending) {
    size_t room = spi_command_room(command);
    uint8_t *out = draft_has_room(outbox) ? spi_buffer_reserve(&outbox->ticks, room)
                                          : begin_tick(outbox, room);
    if (!out) {
        return false;
    }
    outbox->ticks.size = (size_t)(spi_write_command(out, command) - outbox->ticks.bytes);
    outbox->draft.reply_size += ANSWER_SIZE + reply_size(outbox, character, command) +
                                (ending ? ending_size(outbox, ending) : 0);
    outbox->draft.commands++;
    return true;
}

/* One that pins actions may fill a tick, in its bytes or once it is decoded. */
bool spi_outbox_add_profile(spi_outbox *outbox, const spi_profile *profile) {
    const spi_outbox before = *outbox;
    bool alone = profile->action_count > 0;
    bool goes_on = draft_has_room(outbox) && outbox->draft.commands == 0 && !alone;
    if (!(goes_on || begin_tick(outbox, 0)) || !spi_encode_profile(&outbox->ticks, profile)) {
        outbox->ticks.size = before.ticks.size;
        outbox->marks.size = before.marks.size;
        outbox->complete = before.complete;
        outbox->draft = before.draft;
        outbox->sequence = before.sequence;
        return false;
    }
    outbox->draft.reply_size += alone ? REPLY_BUDGET : REPLY_BUDGET / PROFILES_A_TICK;
    return true;
}

/* ---- Sending, and what is kept until the reply ----------------------------------------------- */

void spi_outbox_seal(spi_outbox *outbox) {
    end_tick(outbox);
    outbox->sealed = outbox->complete;
}

bool spi_outbox_send(spi_outbox *outbox, spi_call *call) {
    if (!spi_call_send_framed(call, &outbox->ticks, outbox->sealed)) {
        return false;
    }
    outbox->complete -= outbox->sealed;
    outbox->sealed = 0;
    return true;
}

uint64_t spi_outbox_poses_after(const spi_outbox *outbox, uint64_t sequence) {
    const mark *marks = (const mark *)outbox->marks.bytes;
    for (size_t i = 0; i < outbox->marks.size / sizeof *marks; i++) {
        if (marks[i].sequence > sequence) {
            return outbox->poses - marks[i].poses;
        }
    }
    return 0;
}

void spi_outbox_forget_before(spi_outbox *outbox, uint64_t sequence) {
    spi_buffer *marks = &outbox->marks;
    while (marks->size > 0 && ((const mark *)marks->bytes)->sequence < sequence) {
        spi_buffer_consume(marks, sizeof(mark));
    }
}
