/* The events that motion makes, written in place as fields of a TickReply. Tests hold them to the
 * very bytes that protobuf-c would write. */
#ifndef SPI_SERVER_SERVICES_FAST_EVENTS_H
#define SPI_SERVER_SERVICES_FAST_EVENTS_H

#include "core/analysis/event.h"

enum {
    SPI_MAX_FAST_EVENT = 256 + 2 * SPI_MAX_NAME_SIZE /* bytes */
};

/* Each writes at `out`, and returns the end of what it wrote. */
uint8_t *spi_write_response(uint8_t *out, uint64_t character, const spi_response *response);
uint8_t *spi_write_cycle_end(uint8_t *out, uint64_t character, const spi_cycle_end *end);
uint8_t *spi_write_play_rate(uint8_t *out, uint64_t character, const spi_play_rate *rate);
uint8_t *spi_write_footfall(uint8_t *out, uint64_t character, const spi_footfall *footfall);
uint8_t *spi_write_forecast(uint8_t *out, uint64_t character, const spi_forecast *forecast);

#endif
