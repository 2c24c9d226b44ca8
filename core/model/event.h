/* What the core reports: the public header's own events. Each kind is described here once, and its
 * encoding, its decoding, the SDK's queue and the server's metrics are expanded from that. */
#ifndef SPI_MODEL_EVENT_H
#define SPI_MODEL_EVENT_H

#include "core/model/profile.h"
#include "sixphase.h"

/* Rises with every change that makes the same commands give other events. A recording names it, so
 * that a replay can tell a new method from a bug. */
enum {
    SPI_ANALYZER_REVISION = 8
};

/* The stage of a region in which no cycle runs. No response has it. */
#define SPI_STAGE_REST 0

/* EVENT(kind, member of sp_event, field of TickReply, its list of fields) */
#define SPI_EVENTS(EVENT)                                                                          \
    EVENT(SP_EVENT_RESPONSE, response, 4, SPI_RESPONSE_FIELDS)                                     \
    EVENT(SP_EVENT_CYCLE_END, cycle_end, 5, SPI_CYCLE_END_FIELDS)                                  \
    EVENT(SP_EVENT_PLAY_RATE, play_rate, 6, SPI_PLAY_RATE_FIELDS)                                  \
    EVENT(SP_EVENT_FOOTFALL, footfall, 7, SPI_FOOTFALL_FIELDS)                                     \
    EVENT(SP_EVENT_FORECAST, forecast, 8, SPI_FORECAST_FIELDS)                                     \
    EVENT(SP_EVENT_FOOT_OFFSET, foot_offset, 10, SPI_FOOT_OFFSET_FIELDS)                           \
    EVENT(SP_EVENT_HIT_WINDOW, hit_window, 11, SPI_HIT_WINDOW_FIELDS)

/* FIELD(number in event.proto, type, name), in order. Field 1 is always the character. A NUMBER is
 * any integer or enum, a FLAG 0 or 1, a VECTOR an array of floats or doubles, and an OPTIONAL a
 * float that has a flag named has_NAME. */
#define SPI_RESPONSE_FIELDS(FIELD)                                                                 \
    FIELD(2, TEXT, region)                                                                         \
    FIELD(3, NUMBER, stage)                                                                        \
    FIELD(4, DOUBLE, time)                                                                         \
    FIELD(5, DOUBLE, detected_at)                                                                  \
    FIELD(6, NUMBER, cycle)                                                                        \
    FIELD(7, NUMBER, stroke)                                                                       \
    FIELD(8, FLOAT, speed)                                                                         \
    FIELD(9, FLOAT, strength)                                                                      \
    FIELD(10, VECTOR, direction)                                                                   \
    FIELD(11, TEXT, context)                                                                       \
    FIELD(12, NUMBER, montage)

#define SPI_CYCLE_END_FIELDS(FIELD)                                                                \
    FIELD(2, TEXT, region)                                                                         \
    FIELD(3, NUMBER, cycle)                                                                        \
    FIELD(4, NUMBER, reason)                                                                       \
    FIELD(5, DOUBLE, time)                                                                         \
    FIELD(6, NUMBER, main_stroke)                                                                  \
    FIELD(7, DOUBLE, main_peak_time)                                                               \
    FIELD(8, FLOAT, main_strength)                                                                 \
    FIELD(9, TEXT, context)                                                                        \
    FIELD(10, NUMBER, montage)

#define SPI_PLAY_RATE_FIELDS(FIELD)                                                                \
    FIELD(2, FLOAT, rate)                                                                          \
    FIELD(3, FLOAT, crouch_rate)                                                                   \
    FIELD(4, FLOAT, stride_blend)                                                                  \
    FIELD(5, FLOAT, als_rate)                                                                      \
    FIELD(6, NUMBER, source)                                                                       \
    FIELD(7, FLAG, clamped)                                                                        \
    FIELD(8, FLOAT, ground_speed)                                                                  \
    FIELD(9, FLOAT, confidence)                                                                    \
    FIELD(10, OPTIONAL, slide)

#define SPI_FOOTFALL_FIELDS(FIELD)                                                                 \
    FIELD(2, TEXT, foot)                                                                           \
    FIELD(3, FLAG, down)                                                                           \
    FIELD(4, DOUBLE, time)                                                                         \
    FIELD(5, DOUBLE, detected_at)                                                                  \
    FIELD(6, VECTOR, position)                                                                     \
    FIELD(7, NUMBER, kind)                                                                         \
    FIELD(8, FLOAT, strength)

#define SPI_FOOT_OFFSET_FIELDS(FIELD)                                                              \
    FIELD(2, TEXT, foot)                                                                           \
    FIELD(3, VECTOR, offset)                                                                       \
    FIELD(4, DOUBLE, time)                                                                         \
    FIELD(5, FLAG, planted)                                                                        \
    FIELD(6, VECTOR, turn)                                                                         \
    FIELD(7, NUMBER, index)

#define SPI_FORECAST_FIELDS(FIELD)                                                                 \
    FIELD(2, TEXT, region)                                                                         \
    FIELD(3, TEXT, context)                                                                        \
    FIELD(4, DOUBLE, peak_time)                                                                    \
    FIELD(5, FLOAT, strength)                                                                      \
    FIELD(6, FLOAT, spread)                                                                        \
    FIELD(7, DOUBLE, stroke_start)                                                                 \
    FIELD(8, DOUBLE, stroke_end)                                                                   \
    FIELD(9, NUMBER, strike)                                                                       \
    FIELD(10, NUMBER, montage)                                                                     \
    FIELD(11, FLAG, withdrawn)

#define SPI_HIT_WINDOW_FIELDS(FIELD)                                                               \
    FIELD(2, TEXT, region)                                                                         \
    FIELD(3, TEXT, context)                                                                        \
    FIELD(4, NUMBER, montage)                                                                      \
    FIELD(5, NUMBER, hit)                                                                          \
    FIELD(6, FLAG, open)                                                                           \
    FIELD(7, DOUBLE, time)                                                                         \
    FIELD(8, FLOAT, strength)                                                                      \
    FIELD(9, VECTOR, position)                                                                     \
    FIELD(10, VECTOR, direction)                                                                   \
    FIELD(11, NUMBER, lap)                                                                         \
    FIELD(12, FLAG, cut_short)

/* `code` for a field of type TEXT, and nothing for any other. */
#define SPI_IF_TEXT(type, code) SPI_IF_TEXT_##type(code)
#define SPI_IF_TEXT_TEXT(code) code
#define SPI_IF_TEXT_NUMBER(code)
#define SPI_IF_TEXT_FLAG(code)
#define SPI_IF_TEXT_FLOAT(code)
#define SPI_IF_TEXT_DOUBLE(code)
#define SPI_IF_TEXT_VECTOR(code)
#define SPI_IF_TEXT_OPTIONAL(code)

/* The length of an array that those kinds index. */
#define SPI_ROOM_FOR_KIND(kind, member, number, fields) char member[(kind) + 1];
union spi_room_for_kinds {
    SPI_EVENTS(SPI_ROOM_FOR_KIND)
};
enum {
    SPI_EVENT_KINDS = sizeof(union spi_room_for_kinds)
};

/* Takes events as they happen, so that the core stores none. An event, and what it points to,
 * lasts only for the call, which must not change the world. No string in it is NULL, and every
 * number is finite. */
typedef struct spi_sink {
    void (*take)(void *user, const sp_event *event);
    void *user;
    /* May be NULL. It follows the last events of the session that this one replaces. */
    void (*opened)(void *user, uint64_t character, const spi_profile *profile);
    /* May be NULL. What the world knows of an action has changed, by this character's play. If it
     * returns false, as for lack of memory, it is told again after the next play. */
    bool (*learned)(void *user, uint64_t character, const spi_profile *profile,
                    const spi_lesson *lesson);
} spi_sink;

#endif
