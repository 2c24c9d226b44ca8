/* The numbers of the format, shared by its reader and writer. None of them may ever change. */
#ifndef SPI_PROTO_RECORDING_LAYOUT_H
#define SPI_PROTO_RECORDING_LAYOUT_H

#include <stddef.h>
#include <stdint.h>
#include <zlib.h>

#define SPI_RECORDING_MAGIC "\x89SIX\r\n\x1a\n"

enum {
    SPI_RECORDING_VERSION = 1,
    SPI_RECORDING_MAGIC_SIZE = 8,
    SPI_RECORDING_PREAMBLE_SIZE = 12, /* magic, version */
    SPI_RECORD_PREFIX_SIZE = 16,      /* kind, size, the body's checksum, the prefix's */
    SPI_RECORD_FIELD_PREFIX_SIZE = 6, /* tag, size */
    SPI_RECORD_MAX_BODY_SIZE = 1 << 28,
};

enum {
    SPI_RECORD_HEADER = 1,
    SPI_RECORD_TICK = 2,
    SPI_RECORD_END = 3,
};

enum {
    SPI_TAG_ANALYZER_REVISION = 1,
    SPI_TAG_START = 2,
    SPI_TAG_SERVER_VERSION = 3,
    SPI_TAG_WORLD = 4,
    SPI_TAG_REPLY_FIELDS = 5,
    SPI_TAG_TICK = 6,
    SPI_TAG_REPLY = 7,
    SPI_TAG_ELAPSED = 8,
    SPI_TAG_REASON = 9,
    SPI_TAG_CAUSE = 10,
    SPI_TAG_COUNT
};

static inline uint32_t spi_record_checksum(const uint8_t *bytes, size_t size) {
    return (uint32_t)crc32_z(0, bytes, size);
}

#endif
