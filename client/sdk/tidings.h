/* The forecasts that the SDK has made by itself, until the game polls them. */
#ifndef SPI_SDK_TIDINGS_H
#define SPI_SDK_TIDINGS_H

#include "base/buffer.h"
#include "core/model/profile.h"
#include "sixphase.h"

enum {
    SPI_MAX_TIDINGS = 1 << 18
};

/* Set the queue's allocator, and zero the rest. */
typedef struct spi_tidings {
    spi_buffer queue;
    size_t taken; /* at its front: the game has these, and may still read their strings */
} spi_tidings;

void spi_tidings_free(spi_tidings *tidings);

/* Makes room for `count` more. Fails with SP_OVER_LIMIT or SP_NO_MEMORY. */
sp_status spi_tidings_reserve(spi_tidings *tidings, size_t count, spi_error *error);

/* There must be room. The forecast's strings lie in `profile`, which is held for their sake. */
void spi_tidings_add(spi_tidings *tidings, uint64_t character, spi_profile *profile,
                     const sp_forecast *forecast);

bool spi_tidings_wait(const spi_tidings *tidings);

/* Gives the oldest that waits, or returns false. Its strings last until the taken are dropped. */
bool spi_tidings_take(spi_tidings *tidings, sp_event *event);
void spi_tidings_drop_taken(spi_tidings *tidings);

#endif
