#include "client/sdk/tidings.h"

#include <assert.h>

typedef struct tiding {
    uint64_t character;
    spi_profile *profile; /* held */
    sp_forecast forecast;
} tiding;

static size_t count_of(const spi_tidings *tidings) {
    return tidings->queue.size / sizeof(tiding);
}

static const tiding *item_at(const spi_tidings *tidings, size_t index) {
    return (const tiding *)tidings->queue.bytes + index;
}

void spi_tidings_free(spi_tidings *tidings) {
    tidings->taken = count_of(tidings);
    spi_tidings_drop_taken(tidings);
    spi_buffer_free(&tidings->queue);
}

sp_status spi_tidings_reserve(spi_tidings *tidings, size_t count, spi_error *error) {
    if (count_of(tidings) - tidings->taken + count > SPI_MAX_TIDINGS) {
        return spi_refuse(error, SP_OVER_LIMIT,
                          "the limit of %d forecasts would wait to be polled; call sp_poll once a "
                          "frame",
                          SPI_MAX_TIDINGS);
    }
    if (!spi_buffer_reserve(&tidings->queue, count * sizeof(tiding))) {
        return spi_refuse(error, SP_NO_MEMORY, "the SDK's allocator has no memory for a forecast");
    }
    return SP_OK;
}

void spi_tidings_add(spi_tidings *tidings, uint64_t character, spi_profile *profile,
                     const sp_forecast *forecast) {
    spi_buffer *queue = &tidings->queue;
    assert(queue->capacity - queue->size >= sizeof(tiding));
    spi_buffer_append(queue, &(tiding){character, spi_profile_hold(profile), *forecast},
                      sizeof(tiding));
}

bool spi_tidings_wait(const spi_tidings *tidings) {
    return tidings->taken < count_of(tidings);
}

bool spi_tidings_take(spi_tidings *tidings, sp_event *event) {
    if (!spi_tidings_wait(tidings)) {
        return false;
    }
    const tiding *oldest = item_at(tidings, tidings->taken++);
    *event = (sp_event){SP_EVENT_FORECAST, oldest->character, .forecast = oldest->forecast};
    return true;
}

void spi_tidings_drop_taken(spi_tidings *tidings) {
    for (size_t i = 0; i < tidings->taken; i++) {
        spi_profile_release(item_at(tidings, i)->profile);
    }
    spi_buffer_consume(&tidings->queue, tidings->taken * sizeof(tiding));
    tidings->taken = 0;
}
