#include "server/ops/exposition.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>

#include "base/error.h"

SPI_PRINTF(2, 3) static void print(spi_exposition *out, const char *format, ...) {
    char line[256];
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    assert(size > 0 && (size_t)size < sizeof line);
    out->failed |= !spi_buffer_append(out->text, line, (size_t)size);
}

void spi_expose_family(spi_exposition *out, const char *name, const char *type, const char *help) {
    out->family = name;
    print(out, "# HELP %s %s\n", name, help);
    print(out, "# TYPE %s %s\n", name, type);
}

void spi_expose_labelled(spi_exposition *out, const char *label, const char *word, double value) {
    print(out, "%s{%s=\"%s\"} %.15g\n", out->family, label, word, value);
}

void spi_expose_counter(spi_exposition *out, const char *name, double value, const char *help) {
    spi_expose_family(out, name, "counter", help);
    print(out, "%s %.15g\n", name, value);
}

void spi_expose_gauge(spi_exposition *out, const char *name, double value, const char *help) {
    spi_expose_family(out, name, "gauge", help);
    print(out, "%s %.15g\n", name, value);
}

void spi_expose_histogram(spi_exposition *out, const char *name, spi_histogram histogram,
                          const char *help) {
    spi_expose_family(out, name, "histogram", help);
    uint64_t count = 0;
    for (int i = 0; i < histogram.bounds; i++) {
        count += histogram.counts[i];
        print(out, "%s_bucket{le=\"%g\"} %" PRIu64 "\n", name, histogram.bound(i), count);
    }
    count += histogram.counts[histogram.bounds];
    print(out, "%s_bucket{le=\"+Inf\"} %" PRIu64 "\n", name, count);
    print(out, "%s_sum %.15g\n", name, histogram.sum);
    print(out, "%s_count %" PRIu64 "\n", name, count);
}
