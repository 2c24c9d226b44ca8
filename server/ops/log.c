#include "server/ops/log.h"

#include <assert.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/text.h"

enum {
    MAX_VALUE_SIZE = 900 /* once escaped */
};

/* A pipe takes this much whole or not at all, also beside other processes' lines. */
typedef struct log_line {
    char text[PIPE_BUF];
    size_t size;
} log_line;

static void add(log_line *line, const char *text) {
    size_t size = strlen(text);
    assert(size <= sizeof line->text - line->size);
    memcpy(line->text + line->size, text, size);
    line->size += size;
}

static void add_time(log_line *line) {
    struct timespec now = {0};
    struct tm parts = {0};
    char text[64] = "";
    clock_gettime(CLOCK_REALTIME, &now);
    gmtime_r(&now.tv_sec, &parts);
    size_t size = strftime(text, sizeof text, "time=%FT%T", &parts);
    snprintf(text + size, sizeof text - size, ".%03ldZ", now.tv_nsec / 1000000);
    add(line, text);
}

static void add_field(log_line *line, const char *key, const char *value) {
    char text[MAX_VALUE_SIZE + 1];
    size_t size = 0;
    for (; *value && size + 2 <= MAX_VALUE_SIZE; value++) {
        if (*value == '"' || *value == '\\') {
            text[size++] = '\\';
        }
        text[size++] = *value;
    }
    text[size] = '\0';
    spi_text_make_printable(text);
    bool quoted = size == 0 || strpbrk(text, " =\\");
    add(line, " ");
    add(line, key);
    add(line, quoted ? "=\"" : "=");
    add(line, text);
    add(line, quoted ? "\"" : "");
}

static bool write_line(const spi_logger *logger, spi_log_level level, const char *event,
                       const spi_log_field *fields) {
    static const char *const levels[] = {"info", "warning", "error"};
    struct pollfd room = {.fd = logger->descriptor, .events = POLLOUT};
    if (poll(&room, 1, 0) != 1) {
        return false;
    }
    log_line line = {0};
    add_time(&line);
    add_field(&line, "level", levels[level]);
    add_field(&line, "event", event);
    for (const spi_log_field *field = fields; field->key; field++) {
        assert(field - fields < SPI_LOG_MAX_FIELDS);
        add_field(&line, field->key, field->value);
    }
    add(&line, "\n");
    return write(logger->descriptor, line.text, line.size) == (ssize_t)line.size;
}

static spi_log_share *share_of(spi_logger *logger, const char *event) {
    spi_log_share *share = logger->shares;
    while (share->event && strcmp(share->event, event) != 0) {
        share++;
        assert(share < logger->shares + SPI_LOG_MAX_EVENTS);
    }
    share->event = event;
    return share;
}

void spi_log_fields(spi_logger *logger, spi_log_level level, const char *event,
                    const spi_log_field *fields) {
    spi_log_share *share = share_of(logger, event);
    if (share->written < SPI_LOG_LINES_PER_PERIOD && write_line(logger, level, event, fields)) {
        share->written++;
    } else {
        share->suppressed++;
        logger->suppressed++;
    }
}

void spi_logger_open(spi_logger *logger, int descriptor) {
    *logger = (spi_logger){.descriptor = descriptor, .reopened = -1};
    /* Another writer may take a pipe's room between our poll and our write. Opened anew, the pipe
     * has flags that are ours alone. */
    struct stat status;
    if (fstat(descriptor, &status) == 0 && S_ISFIFO(status.st_mode)) {
        char path[32];
        snprintf(path, sizeof path, "/proc/self/fd/%d", descriptor);
        logger->reopened = open(path, O_WRONLY | O_NONBLOCK | O_CLOEXEC);
        logger->descriptor = logger->reopened >= 0 ? logger->reopened : descriptor;
    }
}

void spi_logger_end_period(spi_logger *logger) {
    for (size_t i = 0; i < SPI_LOG_MAX_EVENTS; i++) {
        spi_log_share *share = &logger->shares[i];
        char count[24];
        snprintf(count, sizeof count, "%" PRIu64, share->suppressed);
        const spi_log_field fields[] = {{"kind", share->event}, {"count", count}, {0}};
        if (share->suppressed > 0 && write_line(logger, SPI_LOG_WARNING, "suppressed", fields)) {
            share->suppressed = 0;
        }
        share->written = 0;
    }
}

void spi_logger_close(spi_logger *logger) {
    spi_logger_end_period(logger);
    if (logger->reopened >= 0) {
        close(logger->reopened);
    }
}
