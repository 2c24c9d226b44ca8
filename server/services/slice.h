/* A stretch of time for work that is done in small steps, and can stop after any of them. */
#ifndef SPI_SERVER_SERVICES_SLICE_H
#define SPI_SERVER_SERVICES_SLICE_H

#include <stdbool.h>
#include <stddef.h>

enum {
    SPI_SLICE_STRIDE = 8 /* small steps between two looks at the clock */
};

/* A zeroed slice never ends. */
typedef struct spi_slice {
    double (*clock)(void); /* seconds */
    double ends_at;
    unsigned steps;
} spi_slice;

/* After a step that may have been long. */
static inline bool spi_slice_is_over(const spi_slice *slice) {
    return slice->clock && slice->clock() >= slice->ends_at;
}

/* After a small one. */
static inline bool spi_slice_step_ends(spi_slice *slice) {
    return ++slice->steps % SPI_SLICE_STRIDE == 0 && spi_slice_is_over(slice);
}

#endif
