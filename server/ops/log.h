/* The log: one line of logfmt for each event.
 *
 *     time=2026-03-01T12:00:00.250Z level=info event=listening address=127.0.0.1:7466 */
#ifndef SPI_SERVER_OPS_LOG_H
#define SPI_SERVER_OPS_LOG_H

#include <stdio.h>

typedef enum spi_log_level {
    SPI_LOG_INFO,
    SPI_LOG_ERROR,
} spi_log_level;

/* The key is a word of ours. The value may be anybody's text: it is made printable, cut at 1,023
 * bytes, and quoted where it could be read as more than one value. */
typedef struct spi_log_field {
    const char *key;
    const char *value;
} spi_log_field;

/* spi_log(stderr, SPI_LOG_INFO, "listening", {"address", address}); */
#define spi_log(out, level, event, ...)                                                            \
    spi_log_fields(out, level, event, (const spi_log_field[]){__VA_ARGS__, {0}})

/* `fields` ends with a zeroed one. */
void spi_log_fields(FILE *out, spi_log_level level, const char *event, const spi_log_field *fields);

#endif
