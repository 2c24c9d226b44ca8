/* Which gait a clip's name says that it shows. */
#ifndef SPI_CALIBRATION_GAITS_H
#define SPI_CALIBRATION_GAITS_H

typedef enum spi_gait_kind {
    SPI_GAIT_WALK,
    SPI_GAIT_RUN,
    SPI_GAIT_SPRINT,
    SPI_GAIT_CROUCH,
    SPI_GAIT_NONE, /* also a gait that goes backwards or sideways, starts, stops, turns or jumps */
} spi_gait_kind;

typedef struct spi_gait_name {
    spi_gait_kind gait;
    int doubt; /* of two clips of one gait, that with less is the plainer */
} spi_gait_name;

/* Words part at whatever is no letter, and where a capital follows a small letter. What comes
 * before a `|`, or Unity's `@`, is ignored. */
spi_gait_name spi_gait_name_read(const char *name);

#endif
