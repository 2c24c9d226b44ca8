/* The ground speed that an animation really has, from the stances of its feet. Speeds are body
 * heights a second at play rate 1. */
#ifndef SPI_ANALYSIS_STRIDE_H
#define SPI_ANALYSIS_STRIDE_H

#include <stdint.h>

/* What one finished stance showed. */
typedef struct spi_stance {
    float speed;
    float seconds;
    uint32_t steps; /* that it was seen in: the fewer, the rougher its speed */
} spi_stance;

/* One foot's recent stances. A hand-keyed clip's feet disagree with each other, so each is only
 * ever compared with itself. Zeroed, it has had none. */
typedef struct spi_foot_pace {
    float speed;
    float seconds;
    uint8_t stances; /* that the speed is a mean of */
} spi_foot_pace;

/* Zeroed, it has no measurement. */
typedef struct spi_stride {
    float speed;
    float confidence;
    float scatter;       /* how much a stance lately differs from its foot's pace, as a share */
    spi_stance surprise; /* a stance that did not fit, until the next one says if it was a change */
    uint8_t surprised_foot;
} spi_stride;

void spi_stride_add(spi_stride *stride, spi_foot_pace *paces, uint32_t foot_count, uint32_t foot,
                    spi_stance stance);

#endif
