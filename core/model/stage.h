/* The six stages, and the ways in which a cycle of them ends. */
#ifndef SPI_MODEL_STAGE_H
#define SPI_MODEL_STAGE_H

typedef enum spi_stage {
    SPI_STAGE_REST,
    SPI_STAGE_ONSET,
    SPI_STAGE_ACCELERATE,
    SPI_STAGE_PEAK,
    SPI_STAGE_BRAKE,
    SPI_STAGE_REVERSE,
    SPI_STAGE_SETTLE,
} spi_stage;

typedef enum spi_end_reason {
    SPI_END_SETTLED = 1,
    SPI_END_NEW_ACTION,
    SPI_END_CANCELLED,
    SPI_END_WINDOW_CLOSED,
    SPI_END_RESET,
    SPI_END_CLOSED,
} spi_end_reason;

#endif
