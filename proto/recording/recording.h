/* What a recording holds: a header, one world's ticks with their replies, and why it ended.
 * docs/contributing.md gives the bytes, which every later release must read. */
#ifndef SPI_PROTO_RECORDING_RECORDING_H
#define SPI_PROTO_RECORDING_RECORDING_H

#include <stddef.h>
#include <stdint.h>

#define SPI_RECORDING_SUFFIX ".sixrec"

/* Borrowed. `data` is NULL for a field that is absent, and never for one that is only empty. */
typedef struct spi_recorded_bytes {
    const uint8_t *data;
    size_t size;
} spi_recorded_bytes;

/* Its texts are cut to fit, and once read are printable UTF-8. */
typedef struct spi_recording_header {
    uint32_t analyzer_revision;
    uint64_t start_ms; /* since 1970, in UTC */
    char server_version[64];
    char world[256];
    char reply_fields[4096]; /* see reply_fields.h */
} spi_recording_header;

typedef struct spi_recorded_tick {
    spi_recorded_bytes tick;
    spi_recorded_bytes reply; /* absent if the tick ended its world unanswered */
    uint64_t elapsed_ms;      /* of the server's clock, since the header's start */
} spi_recorded_tick;

/* A reader may meet others, from a later release. */
typedef enum spi_recording_stop {
    SPI_RECORDING_WORLD_ENDED = 1,
    SPI_RECORDING_WORLD_LIMIT = 2,
    SPI_RECORDING_TOTAL_LIMIT = 3,
    SPI_RECORDING_SLOW_DISK = 4,
    SPI_RECORDING_WRITE_FAILED = 5,
    SPI_RECORDING_NO_MEMORY = 6,
    SPI_RECORDING_DISK_LIMIT = 7,
} spi_recording_stop;

typedef struct spi_recording_end {
    uint32_t reason; /* an spi_recording_stop */
    char cause[160]; /* the same in words */
} spi_recording_end;

#endif
