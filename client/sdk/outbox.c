#include "client/sdk/outbox.h"

#include <assert.h>
#include <string.h>

#include "base/text.h"
#include "client/sdk/client.h"
#include "client/sdk/encode.h"
#include "client/sdk/profile/input.h"
#include "net/grpc/framing.h"

/* Generous guesses at a reply's bytes. A tick ends once they add up to half of a reply's limit. */
enum {
    REPLY_BUDGET = SPI_MAX_REPLY_SIZE / 2,
    ANSWER_SIZE = 256,     /* a play rate, or a refusal that only the server can give */
    EVENT_SIZE = 112,      /* without its region's or foot's name, and its context */
    EVENTS_A_REGION = 8,   /* in one analysis */
    EVENTS_A_FOOT = 2,     /* a landing and a lift-off */
    NAME_OVERHEAD = 3,     /* a string's tag and length */
    PROFILES_A_TICK = 128, /* so many of the largest stay within a tick's limit once decoded */
};

enum {
    TICK_HEAD_ROOM = SPI_GRPC_PREFIX_SIZE + SPI_WIRE_MAX_FIELD /* the prefix and the sequence */
};

static_assert(REPLY_BUDGET / ANSWER_SIZE <= SPI_MAX_TICK_COMMANDS,
              "the reply's budget must also bound the commands of a tick");

typedef struct place {
    uint64_t sequence;
    uint64_t index;
} place;

typedef struct mark {
    uint64_t sequence;
    uint64_t poses;
} mark;

spi_outbox spi_outbox_make(const spi_allocator *allocator) {
    return (spi_outbox){
        .ticks.allocator = allocator,
        .foreseen.allocator = allocator,
        .marks.allocator = allocator,
    };
}

void spi_outbox_free(spi_outbox *outbox) {
    spi_buffer_free(&outbox->ticks);
    spi_buffer_free(&outbox->foreseen);
    spi_buffer_free(&outbox->marks);
    outbox->complete = outbox->sealed = 0;
    outbox->draft = (spi_draft){0};
}

size_t spi_outbox_size(const spi_outbox *outbox) {
    return outbox->ticks.size + outbox->foreseen.size;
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

size_t spi_outbox_analysis_size(const spi_profile *profile) {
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

/* Of one forecast for each strike that the regions could have. Only a named action has any. */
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

/* Such a profile may fill a tick, in its bytes or once it is decoded. */
static bool needs_own_tick(const spi_request *request) {
    return request->kind == SPI_REQUEST_PROFILE && request->profile->action_count > 0;
}

static size_t reply_size(const spi_outbox *outbox, const spi_request *request) {
    switch (request->kind) {
    case SPI_REQUEST_PROFILE:
        return needs_own_tick(request) ? REPLY_BUDGET : REPLY_BUDGET / PROFILES_A_TICK;
    case SPI_REQUEST_OPEN:
        return ANSWER_SIZE + opened_size(request->profile) +
               ending_size(outbox, request->open.replaced);
    case SPI_REQUEST_ADVANCE:
        return ANSWER_SIZE + spi_outbox_analysis_size(request->profile) +
               contexts_size(outbox, request->profile) + turnover_size(outbox, request->profile);
    case SPI_REQUEST_CLOSE:
    case SPI_REQUEST_RESET:
        return ANSWER_SIZE + ending_size(outbox, request->profile);
    default:
        return ANSWER_SIZE;
    }
}

/* ---- Writing --------------------------------------------------------------------------------- */

/* Whether there is a draft that is sure to have room for any request. */
static inline bool draft_has_room(const spi_outbox *outbox) {
    size_t size = outbox->ticks.size - outbox->complete;
    return size > 0 && size <= SPI_MAX_TICK_SIZE - SPI_MAX_ENCODED_REQUEST &&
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
static uint8_t *begin_tick(spi_outbox *outbox, size_t size) {
    uint8_t *out = spi_buffer_reserve(&outbox->ticks, TICK_HEAD_ROOM + size);
    mark begun = {outbox->sequence + 1, outbox->poses};
    if (!out || !spi_buffer_append(&outbox->marks, &begun, sizeof begun)) {
        return NULL;
    }
    end_tick(outbox);
    out = spi_write_sequence(out + SPI_GRPC_PREFIX_SIZE, ++outbox->sequence);
    outbox->ticks.size = (size_t)(out - outbox->ticks.bytes);
    return out;
}

static inline uint8_t *begin_command(spi_outbox *outbox, size_t size) {
    return draft_has_room(outbox) ? spi_buffer_reserve(&outbox->ticks, size)
                                  : begin_tick(outbox, size);
}

static inline void end_command(spi_outbox *outbox, const uint8_t *end, size_t reply) {
    outbox->ticks.size = (size_t)(end - outbox->ticks.bytes);
    outbox->draft.reply_size += reply;
    outbox->draft.commands++;
}

bool spi_outbox_add_snapshot(spi_outbox *outbox, const spi_character *character,
                             const spi_snapshot *pose, const spi_bone_map *map) {
    const spi_profile *profile = character->profile;
    uint8_t *out = begin_command(outbox, spi_snapshot_room(profile));
    if (!out) {
        return false;
    }
    size_t reply = ANSWER_SIZE + character->analysis_size + contexts_size(outbox, profile) +
                   (character->boundary_waits ? turnover_size(outbox, profile) : 0);
    end_command(outbox, spi_write_snapshot(out, character->id, profile, pose, map), reply);
    outbox->poses++;
    return true;
}

bool spi_outbox_add_locomotion(spi_outbox *outbox, const spi_character *character,
                               const spi_locomotion *locomotion) {
    uint8_t *out = begin_command(outbox, SPI_COMMAND_ROOM);
    if (!out) {
        return false;
    }
    end_command(outbox, spi_write_locomotion(out, character->id, locomotion), ANSWER_SIZE);
    return true;
}

bool spi_outbox_add_boundary(spi_outbox *outbox, const spi_character *character,
                             const spi_boundary_spec *boundary, spi_region_set regions) {
    const spi_profile *profile = character->profile;
    uint8_t *out = begin_command(outbox, spi_boundary_room(profile));
    if (!out) {
        return false;
    }
    end_command(outbox, spi_write_boundary(out, character->id, profile, boundary, regions),
                ANSWER_SIZE);
    size_t context = strlen(spi_text_or_empty(boundary->context));
    outbox->longest_context = context > outbox->longest_context ? context : outbox->longest_context;
    return true;
}

static bool encode(spi_outbox *outbox, const spi_request *request) {
    if (request->kind == SPI_REQUEST_PROFILE) {
        return spi_encode_profile(&outbox->ticks, request->profile);
    }
    place at = {outbox->sequence, outbox->draft.commands};
    return spi_encode_command(&outbox->ticks, request) &&
           (!request->refused || spi_buffer_append(&outbox->foreseen, &at, sizeof at));
}

bool spi_outbox_add(spi_outbox *outbox, const spi_request *request) {
    const spi_outbox before = *outbox;
    bool goes_on = draft_has_room(outbox) && !needs_own_tick(request);
    if (!(goes_on || begin_tick(outbox, 0)) || !encode(outbox, request)) {
        outbox->ticks.size = before.ticks.size;
        outbox->marks.size = before.marks.size;
        outbox->complete = before.complete;
        outbox->draft = before.draft;
        outbox->sequence = before.sequence;
        return false;
    }
    outbox->draft.reply_size += reply_size(outbox, request);
    outbox->draft.commands += request->kind != SPI_REQUEST_PROFILE;
    return true;
}

void spi_outbox_end_commands(spi_outbox *outbox) {
    if (outbox->draft.commands > 0) {
        end_tick(outbox);
    }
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

static bool first_foreseen(const spi_outbox *outbox, place *first) {
    if (outbox->foreseen.size == 0) {
        return false;
    }
    memcpy(first, outbox->foreseen.bytes, sizeof *first);
    return true;
}

bool spi_outbox_foresaw(spi_outbox *outbox, uint64_t sequence, uint32_t index) {
    place first;
    while (first_foreseen(outbox, &first) && first.sequence == sequence && first.index <= index) {
        spi_buffer_consume(&outbox->foreseen, sizeof first);
        if (first.index == index) {
            return true;
        }
    }
    return false;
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
    place first;
    while (first_foreseen(outbox, &first) && first.sequence < sequence) {
        spi_buffer_consume(&outbox->foreseen, sizeof first);
    }
}
