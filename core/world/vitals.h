/* What a world and its sessions note for tools. Nothing here changes an event. */
#ifndef SPI_WORLD_VITALS_H
#define SPI_WORLD_VITALS_H

#include <stdint.h>

#include "base/memory.h"
#include "core/model/rate.h"
#include "core/model/status.h"

/* Times here are seconds of the server's clock, as spi_world_begin_tick was told them. */

typedef struct spi_refusal_note {
    uint64_t character;
    sp_status status;
    double at;
    char message[512];
} spi_refusal_note;

/* Zeroed, it has seen none. Its owner releases `last`. */
typedef struct spi_refusals {
    uint64_t count;
    spi_refusal_note *last; /* allocated at the first, so that a healthy session pays nothing */
} spi_refusals;

typedef struct spi_session_vitals {
    uint64_t snapshots;
    uint64_t analyses;
    uint64_t boundaries;
    uint64_t play_rates;
    spi_refusals refusals;
    double snapshot_at;  /* of the last that was accepted; at first, when it was opened */
    double analyzed_at;  /* likewise */
    double queued_at;    /* when the queue of boundaries stopped being empty */
    double unclamped_at; /* when the rate was last found not to be stuck */
    spi_locomotion locomotion;
    sp_play_rate play_rate;
} spi_session_vitals;

typedef struct spi_world_vitals {
    uint64_t ticks;
    double tick_at; /* of the last */
    size_t sessions;
    size_t profiles;
    spi_refusals refusals; /* counts all, but keeps only those that no session does */
} spi_world_vitals;

/* A character that stands still gets the least rate, and that is no mistake. */
static inline bool spi_session_rate_is_stuck(const spi_session_vitals *vitals) {
    return vitals->play_rate.clamped && vitals->locomotion.speed > 0;
}

/* Keeps this refusal as the last, if memory allows. It does not count it. */
void spi_refusals_keep(spi_refusals *refusals, const spi_allocator *allocator, uint64_t character,
                       sp_status status, const char *message, double now);

#endif
