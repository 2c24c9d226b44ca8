/* A boundary as a game sent it, and the checks that the SDK and the server share. */
#ifndef SPI_MODEL_BOUNDARY_H
#define SPI_MODEL_BOUNDARY_H

#include <stdbool.h>
#include <stdint.h>

#include "core/model/profile.h"

typedef enum spi_boundary_kind {
    SPI_START_ACTION = 1,
    SPI_CANCEL_ACTION,
    SPI_END_ACTION,
    SPI_MONTAGE_START,
    SPI_MONTAGE_BLEND_OUT,
    SPI_MONTAGE_INTERRUPTED,
    SPI_MONTAGE_END,
    SPI_STATE_TRANSITION,
    SPI_TELEPORT,
    SPI_RATE_CHANGE,
} spi_boundary_kind;

static inline bool spi_boundary_starts(spi_boundary_kind kind) {
    return kind == SPI_START_ACTION || kind == SPI_MONTAGE_START;
}

/* Whether it says that an action has played to its end, and was not cut short. */
static inline bool spi_boundary_plays_out(spi_boundary_kind kind) {
    return kind == SPI_END_ACTION || kind == SPI_MONTAGE_END;
}

/* Unchecked, with zero or NULL for each default. It borrows its strings. */
typedef struct spi_boundary_spec {
    spi_boundary_kind kind;
    const char *context;
    uint64_t montage;
    float play_rate;
    const char *const *regions;
    size_t region_count;
    float blend_in;    /* seconds */
    float position;    /* seconds */
    float loop_length; /* seconds; 0 if it does not loop */
    bool hold_open;
} spi_boundary_spec;

/* On success, `regions` is the set that the boundary names, or all of them if it names none. */
sp_status spi_boundary_check(const spi_boundary_spec *boundary, const spi_profile *profile,
                             spi_region_set *regions, spi_error *error);

#endif
