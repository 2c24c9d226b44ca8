/* What each of a profile's regions is, as far as striking goes. */
#ifndef SPI_HITS_ANATOMY_H
#define SPI_HITS_ANATOMY_H

#include "core/hits/clues.h"
#include "core/model/profile.h"

enum {
    SPI_NO_REGION = -1
};

typedef struct spi_striker {
    uint32_t region;
    spi_means means; /* a hand's is SPI_BY_FIST, whatever it holds */
    int tip;         /* the region of what it holds, or SPI_NO_REGION */
    bool is_left;
} spi_striker;

typedef struct spi_anatomy {
    spi_striker strikers[SPI_MAX_REGIONS]; /* every region that has points and is not held */
    uint32_t count;
    uint32_t foot_count; /* among them */
    int torso;           /* or SPI_NO_REGION */
    uint32_t means;      /* those of all its strikers */
} spi_anatomy;

/* By the profile's feet, and the names of its regions and their bones. */
spi_anatomy spi_anatomy_of(const spi_profile *profile);

#endif
