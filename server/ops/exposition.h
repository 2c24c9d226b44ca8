/* Metrics in Prometheus's text format. Names, help and labels are words of ours, and are not
 * escaped: no client's text may come here. */
#ifndef SPI_SERVER_OPS_EXPOSITION_H
#define SPI_SERVER_OPS_EXPOSITION_H

#include "base/buffer.h"

#define SPI_EXPOSITION_TYPE "text/plain; version=0.0.4; charset=utf-8"

/* Start with all zeroed but `text`. */
typedef struct spi_exposition {
    spi_buffer *text;
    const char *family; /* the name of the last one begun */
    bool failed;        /* memory ran out */
} spi_exposition;

/* Each is a family with one sample. */
void spi_expose_counter(spi_exposition *out, const char *name, double value, const char *help);
void spi_expose_gauge(spi_exposition *out, const char *name, double value, const char *help);

/* Begins a family of the type "counter" or "gauge", to which spi_expose_labelled adds samples. */
void spi_expose_family(spi_exposition *out, const char *name, const char *type, const char *help);
void spi_expose_labelled(spi_exposition *out, const char *label, const char *word, double value);

typedef struct spi_histogram {
    const uint64_t *counts; /* of each bucket alone; one more than `bounds`, for the rest */
    double (*bound)(int bucket);
    int bounds;
    double sum;
} spi_histogram;

void spi_expose_histogram(spi_exposition *out, const char *name, spi_histogram histogram,
                          const char *help);

#endif
