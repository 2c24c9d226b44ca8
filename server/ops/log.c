#include "server/ops/log.h"

#include <string.h>
#include <time.h>

#include "base/text.h"

enum {
    MAX_VALUE_SIZE = 1023
};

static void write_time(FILE *out) {
    struct timespec now = {0};
    struct tm parts = {0};
    char text[32] = "";
    clock_gettime(CLOCK_REALTIME, &now);
    gmtime_r(&now.tv_sec, &parts);
    strftime(text, sizeof text, "%FT%T", &parts);
    fprintf(out, "time=%s.%03ldZ", text, now.tv_nsec / 1000000);
}

static void write_field(FILE *out, const char *key, const char *value) {
    char text[MAX_VALUE_SIZE + 1];
    snprintf(text, sizeof text, "%s", value);
    spi_text_make_printable(text);
    if (text[0] && !strpbrk(text, " =\"\\")) {
        fprintf(out, " %s=%s", key, text);
        return;
    }
    fprintf(out, " %s=\"", key);
    for (const char *c = text; *c; c++) {
        if (*c == '"' || *c == '\\') {
            fputc('\\', out);
        }
        fputc(*c, out);
    }
    fputc('"', out);
}

void spi_log_fields(FILE *out, spi_log_level level, const char *event,
                    const spi_log_field *fields) {
    write_time(out);
    write_field(out, "level", level == SPI_LOG_ERROR ? "error" : "info");
    write_field(out, "event", event);
    for (const spi_log_field *field = fields; field->key; field++) {
        write_field(out, field->key, field->value);
    }
    fputc('\n', out);
    fflush(out);
}
