#include "client/cli/play/local_reply.h"

#include "core/model/profile.h"
#include "proto/wire/events.h"
#include "proto/wire/profile.h"
#include "proto/wire/write.h"

/* The fields of an Opened. A Lesson's first is its character too. */
enum {
    CHARACTER = 1,
    REQUIRED_BONES = 2,
    REGIONS = 3,
    FEET = 4,
};

static uint8_t *reserve(spi_local_reply *reply, size_t size) {
    uint8_t *room = spi_buffer_reserve(&reply->encoded, size);
    reply->failed |= !room;
    return room;
}

static void commit(spi_local_reply *reply, const uint8_t *end) {
    reply->encoded.size = (size_t)(end - reply->encoded.bytes);
}

static void add_event(void *user, const sp_event *event) {
    uint8_t *out = reserve(user, SPI_MAX_ENCODED_EVENT);
    if (out) {
        commit(user, spi_write_event(out, event));
    }
}

static void add_opened(void *user, uint64_t character, const spi_profile *profile) {
    size_t names = (size_t)profile->bone_count + profile->region_count + profile->foot_count;
    uint8_t *out = reserve(user, (2 + names) * (SPI_WIRE_MAX_FIELD + SPI_MAX_NAME_SIZE));
    if (!out) {
        return;
    }
    uint8_t *start = spi_wire_begin_message(out, SPI_REPLY_OPENED);
    out = spi_wire_put_varint(start, CHARACTER, character);
    for (size_t i = 0; i < profile->bone_count; i++) {
        out = spi_wire_put_string(out, REQUIRED_BONES, profile->bones[i]);
    }
    for (size_t i = 0; i < profile->region_count; i++) {
        out = spi_wire_put_string(out, REGIONS, profile->regions[i].name);
    }
    for (size_t i = 0; i < profile->foot_count; i++) {
        out = spi_wire_put_string(out, FEET, profile->feet[i].name);
    }
    commit(user, spi_wire_end_message(start, out));
}

static bool add_lesson(void *user, uint64_t character, const spi_profile *profile,
                       const spi_lesson *lesson) {
    spi_action_spec_room room;
    spi_lesson_spec spec = spi_lesson_to_spec(lesson, &profile->spec, &room);
    uint8_t *out = reserve(user, 2 * (size_t)SPI_WIRE_MAX_FIELD + spi_write_lesson(&spec, NULL));
    if (out) {
        uint8_t *start = spi_wire_begin_message(out, SPI_REPLY_LESSON);
        out = spi_wire_put_varint(start, CHARACTER, character);
        commit(user, spi_wire_end_message(start, out + spi_write_lesson(&spec, out)));
    }
    return true;
}

spi_sink spi_local_reply_sink(spi_local_reply *reply) {
    return (spi_sink){add_event, reply, add_opened, add_lesson};
}

bool spi_local_reply_finish(spi_local_reply *reply) {
    uint8_t *out = reserve(reply, SPI_WIRE_MAX_FIELD);
    if (out) {
        commit(reply, spi_wire_put_varint(out, SPI_REPLY_SEQUENCE, ++reply->sequence));
    }
    return !reply->failed;
}
