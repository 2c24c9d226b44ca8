/* Prints what a world says, a line for each event. Each number has the digits that tell it from
 * every other, so two transcripts are equal only if their bits are. */
#ifndef TESTS_PORTABLE_TRANSCRIPT_H
#define TESTS_PORTABLE_TRANSCRIPT_H

#include "core/model/event.h"

/* What has been printed, as sets of bits. Zeroed, it is nothing. */
typedef struct transcript {
    uint32_t stages;
    uint32_t end_reasons;
    uint32_t rate_sources;
    uint32_t footfalls; /* up, down */
    uint32_t forecasts; /* standing, withdrawn */
    uint32_t hits;      /* closed, opened, cut short */
    bool learned;       /* a forecast had a spread */
    bool slid;
    bool planted;
} transcript;

spi_sink transcript_sink(transcript *self);

/* What it has no example of, or NULL. */
const char *transcript_lacks(const transcript *self);

#endif
