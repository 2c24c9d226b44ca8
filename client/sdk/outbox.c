#include "client/sdk/outbox.h"

#include <assert.h>
#include <string.h>

#include "base/text.h"
#include "client/sdk/encode.h"
#include "client/sdk/frames.h"
#include "client/sdk/plain_commands.h"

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

static_assert(REPLY_BUDGET / ANSWER_SIZE <= SPI_MAX_TICK_COMMANDS,
              "the reply's budget must also bound the commands of a tick");

typedef struct place {
    uint64_t sequence;
    uint64_t index;
} place;

typedef struct pose_count {
    uint64_t sequence;
    uint64_t count;
} pose_count;

spi_outbox spi_outbox_make(const spi_allocator *allocator) {
    return (spi_outbox){
        .ticks.allocator = allocator,
        .foreseen.allocator = allocator,
        .poses.allocator = allocator,
    };
}

void spi_outbox_free(spi_outbox *outbox) {
    spi_buffer_free(&outbox->ticks);
    spi_buffer_free(&outbox->foreseen);
    spi_buffer_free(&outbox->poses);
    outbox->draft = (spi_draft){0};
}

size_t spi_outbox_size(const spi_outbox *outbox) {
    return outbox->ticks.size + outbox->foreseen.size;
}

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

/* After a boundary, each region may withdraw one action's strikes and foretell another's. */
static size_t analysis_size(const spi_outbox *outbox, const spi_request *request) {
    bool foretells = request->kind == SPI_REQUEST_ADVANCE || request->snapshot.follows_boundary;
    size_t contexts = outbox->longest_context * EVENTS_A_REGION * request->profile->region_count;
    return request->analysis_size + contexts +
           (foretells ? 2 * forecasts_size(outbox, request->profile) : 0);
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
    case SPI_REQUEST_SNAPSHOT:
    case SPI_REQUEST_ADVANCE:
        return ANSWER_SIZE + analysis_size(outbox, request);
    case SPI_REQUEST_CLOSE:
    case SPI_REQUEST_RESET:
        return ANSWER_SIZE + ending_size(outbox, request->profile);
    default:
        return ANSWER_SIZE;
    }
}

/* Whether a draft is sure to have room for any request. */
static bool has_room(const spi_draft *draft) {
    return draft->size > 0 && draft->size <= SPI_MAX_TICK_SIZE - SPI_MAX_ENCODED_REQUEST &&
           draft->reply_size < REPLY_BUDGET;
}

static bool begin_tick(spi_buffer *ticks, uint64_t sequence) {
    const uint8_t header[SPI_FRAME_HEADER] = {0};
    return spi_buffer_append(ticks, header, sizeof header) && spi_encode_sequence(ticks, sequence);
}

static bool encode(spi_buffer *ticks, const spi_request *request) {
    switch (request->kind) {
    case SPI_REQUEST_SNAPSHOT:
        return spi_write_snapshot(ticks, request);
    case SPI_REQUEST_LOCOMOTION:
        return spi_write_locomotion(ticks, request);
    case SPI_REQUEST_PROFILE:
        return spi_encode_profile(ticks, request->profile);
    default:
        return spi_encode_command(ticks, request);
    }
}

static void note_context(spi_outbox *outbox, const spi_request *request) {
    if (request->kind == SPI_REQUEST_BOUNDARY) {
        size_t size = strlen(spi_text_or_empty(request->boundary.spec->context));
        outbox->longest_context = size > outbox->longest_context ? size : outbox->longest_context;
    }
}

static bool count_pose(spi_buffer *poses, uint64_t sequence) {
    pose_count *last = poses->size > 0 ? (pose_count *)(poses->bytes + poses->size) - 1 : NULL;
    if (last && last->sequence == sequence) {
        last->count++;
        return true;
    }
    return spi_buffer_append(poses, &(pose_count){sequence, 1}, sizeof(pose_count));
}

bool spi_outbox_add(spi_outbox *outbox, const spi_request *request) {
    spi_buffer *ticks = &outbox->ticks;
    size_t size_before = ticks->size;
    bool goes_on = has_room(&outbox->draft) && !needs_own_tick(request);
    spi_draft draft = goes_on ? outbox->draft : (spi_draft){0};
    place at = {goes_on ? outbox->sequence : outbox->sequence + 1, draft.commands};

    bool added = (goes_on || begin_tick(ticks, at.sequence)) && encode(ticks, request) &&
                 (!request->refused || spi_buffer_append(&outbox->foreseen, &at, sizeof at)) &&
                 (request->kind != SPI_REQUEST_SNAPSHOT || count_pose(&outbox->poses, at.sequence));
    if (!added) {
        ticks->size = size_before;
        return false;
    }
    draft.size += ticks->size - size_before;
    draft.reply_size += reply_size(outbox, request);
    draft.commands += request->kind != SPI_REQUEST_PROFILE;
    assert(draft.size <= SPI_MAX_TICK_SIZE);
    spi_frame_set_size(ticks->bytes + ticks->size - draft.size, draft.size - SPI_FRAME_HEADER);
    outbox->draft = draft;
    outbox->sequence = at.sequence;
    note_context(outbox, request);
    return true;
}

void spi_outbox_end_commands(spi_outbox *outbox) {
    if (outbox->draft.commands > 0) {
        outbox->draft = (spi_draft){0};
    }
}

void spi_outbox_seal(spi_outbox *outbox) {
    outbox->draft = (spi_draft){0};
}

const uint8_t *spi_outbox_peek(const spi_outbox *outbox, size_t *size) {
    assert(outbox->ticks.size > outbox->draft.size);
    *size = spi_frame_size(outbox->ticks.bytes);
    return outbox->ticks.bytes + SPI_FRAME_HEADER;
}

void spi_outbox_drop(spi_outbox *outbox) {
    spi_buffer_consume(&outbox->ticks, SPI_FRAME_HEADER + spi_frame_size(outbox->ticks.bytes));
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
    const pose_count *ticks = (const pose_count *)outbox->poses.bytes;
    uint64_t poses = 0;
    for (size_t i = 0; i < outbox->poses.size / sizeof *ticks; i++) {
        poses += ticks[i].sequence > sequence ? ticks[i].count : 0;
    }
    return poses;
}

void spi_outbox_forget_before(spi_outbox *outbox, uint64_t sequence) {
    spi_buffer *poses = &outbox->poses;
    while (poses->size > 0 && ((const pose_count *)poses->bytes)->sequence < sequence) {
        spi_buffer_consume(poses, sizeof(pose_count));
    }
    place first;
    while (first_foreseen(outbox, &first) && first.sequence < sequence) {
        spi_buffer_consume(&outbox->foreseen, sizeof first);
    }
}
