/* The log: one line of logfmt for each event.
 *
 *     time=2026-03-01T12:00:00.250Z level=info event=listening address=127.0.0.1:7466
 *
 * It never waits for its reader. A line that a pipe has no room for, or that is past its event's
 * share of a period, is left out and counted. */
#ifndef SPI_SERVER_OPS_LOG_H
#define SPI_SERVER_OPS_LOG_H

#include <stddef.h>
#include <stdint.h>

enum {
    SPI_LOG_PERIOD_MS = 10000,
    SPI_LOG_LINES_PER_PERIOD = 100, /* of each event */
    SPI_LOG_MAX_EVENTS = 32,
    SPI_LOG_MAX_FIELDS = 4,
};

typedef enum spi_log_level {
    SPI_LOG_INFO,
    SPI_LOG_WARNING,
    SPI_LOG_ERROR,
} spi_log_level;

/* The key is a word of ours. The value may be anybody's text: it is made printable, cut at 900
 * bytes, and quoted where it could be read as more than one value. */
typedef struct spi_log_field {
    const char *key;
    const char *value;
} spi_log_field;

typedef struct spi_log_share {
    const char *event;
    unsigned written;    /* in this period */
    uint64_t suppressed; /* and not yet reported */
} spi_log_share;

typedef struct spi_logger {
    int descriptor;
    int reopened;        /* the same, if it is ours to close; or -1 */
    uint64_t suppressed; /* since it was opened */
    spi_log_share shares[SPI_LOG_MAX_EVENTS];
} spi_logger;

/* `descriptor` is borrowed, and its flags are left alone, since other processes may share them. */
void spi_logger_open(spi_logger *logger, int descriptor);

/* Reports how many lines of each event were left out, and gives each a new share. */
void spi_logger_end_period(spi_logger *logger);

/* Ends the last period. */
void spi_logger_close(spi_logger *logger);

/* spi_log(logger, SPI_LOG_INFO, "listening", {"address", address}); */
#define spi_log(logger, level, event, ...)                                                         \
    spi_log_fields(logger, level, event, (const spi_log_field[]){__VA_ARGS__, {0}})

/* `event` is a literal. `fields` ends with a zeroed one. */
void spi_log_fields(spi_logger *logger, spi_log_level level, const char *event,
                    const spi_log_field *fields);

#endif
