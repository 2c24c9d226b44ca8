/* A recording's parts, as bytes. Each function appends one whole part to `out`, or returns false
 * with its content unchanged because memory ran out or the part is too large for the format. */
#ifndef SPI_PROTO_RECORDING_WRITER_H
#define SPI_PROTO_RECORDING_WRITER_H

#include "base/buffer.h"
#include "proto/recording/recording.h"

enum {
    SPI_RECORDING_MAX_END_SIZE = 256
};

bool spi_recording_write_header(spi_buffer *out, const spi_recording_header *header);
bool spi_recording_write_tick(spi_buffer *out, const spi_recorded_tick *tick);
bool spi_recording_write_end(spi_buffer *out, const spi_recording_end *end);

/* What spi_recording_write_tick would append. */
size_t spi_recording_tick_size(const spi_recorded_tick *tick);

/* The end as bytes, for where nothing may be allocated. Returns their number. */
size_t spi_recording_encode_end(uint8_t bytes[SPI_RECORDING_MAX_END_SIZE],
                                const spi_recording_end *end);

#endif
