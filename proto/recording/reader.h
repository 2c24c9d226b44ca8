/* Reads a recording from bytes that come in pieces of any size, and trusts none of them. */
#ifndef SPI_PROTO_RECORDING_READER_H
#define SPI_PROTO_RECORDING_READER_H

#include "base/buffer.h"
#include "base/error.h"
#include "proto/recording/recording.h"

typedef enum spi_recording_step {
    SPI_READ_HUNGRY, /* it needs more input; if there is none, the recording was cut off */
    SPI_READ_HEADER, /* always first, and only once */
    SPI_READ_TICK,
    SPI_READ_END,    /* read no further */
    SPI_READ_FAILED, /* read no further */
} spi_recording_step;

/* Start with a zeroed one, append to `input` when it is hungry, and free `input` afterwards. */
typedef struct spi_recording_reader {
    spi_buffer input;
    uint64_t offset; /* in the recording, of the next record */
    size_t taken;    /* bytes at the front of `input` that have been read */
    bool has_header;

    /* Each is filled by the step of its name. The tick's bytes last until the next step. */
    spi_recording_header header;
    spi_recorded_tick tick;
    spi_recording_end end;
} spi_recording_reader;

/* Skips the records and fields of later releases. A failure names the offset of the damage. */
spi_recording_step spi_recording_read(spi_recording_reader *reader, spi_error *error);

#endif
