/* The ground speeds that a character's animations really have, from the stances of its feet: one
 * for each way in which it has moved. Speeds are units a second, at play rate 1 and scale 1. */
#ifndef SPI_ANALYSIS_GAITS_H
#define SPI_ANALYSIS_GAITS_H

#include "core/model/rate.h"
#include "core/model/vector.h"

enum {
    SPI_MAX_GAITS = 12
};

/* A way of moving: gait, crouch, and the direction of travel. The nearer two are, the more alike
 * are their speeds. */
typedef spi_lanes spi_manner;

/* What the stances in and near one manner have shown. */
typedef struct spi_gait {
    float speed;
    int8_t manner[SPI_LANES];
    uint8_t stances; /* that the speed is a mean of; 0 if it is another character's */
    uint8_t length;  /* their mean, in 128ths of a second */
} spi_gait;

/* Zeroed, it has none. */
typedef struct spi_gaits {
    spi_gait known[SPI_MAX_GAITS];
    uint32_t count;
} spi_gaits;

/* What one finished stance showed. */
typedef struct spi_stance {
    spi_manner manner;
    float speed;
    float seconds;
    uint32_t steps; /* that it was seen in: the fewer, the rougher its speed */
} spi_stance;

/* How one character's latest stances have fitted its gaits. Zeroed, it has had none. */
typedef struct spi_gait_fit {
    float scatter;     /* by how much they lately differed, as a share */
    float surprise;    /* the mean of what those in the row below were, over what was expected */
    uint8_t surprises; /* in a row, and all in the same way */
} spi_gait_fit;

/* `way` is any vector in the direction of travel, or 0 if that is unknown. */
spi_manner spi_manner_of(float gait, float crouch, spi_flat way);

/* Blends the known gaits that lie around a manner. Where they end, the settings' speeds say how
 * much faster one gait is than another. Both numbers are 0 if no gait is known. */
spi_measurement spi_gaits_measure(const spi_gaits *gaits, const spi_gait_fit *fit,
                                  const spi_locomotion_settings *settings, spi_manner manner,
                                  uint32_t foot_count);

/* Returns the gait that the stance has changed. */
const spi_gait *spi_gaits_add(spi_gaits *gaits, spi_gait_fit *fit,
                              const spi_locomotion_settings *settings, spi_stance stance,
                              uint32_t foot_count);

/* Takes over another character's gait, until its own feet have shown one. */
void spi_gaits_borrow(spi_gaits *gaits, spi_manner manner, float speed);

/* Its own were measured before the game said what gait and crouch it had: they are this manner's.
 */
void spi_gaits_label(spi_gaits *gaits, spi_manner manner);

spi_manner spi_gait_manner(const spi_gait *gait);

#endif
