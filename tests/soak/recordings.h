/* Keeps a folder of recordings small, by reading and removing those that have ended. */
#ifndef TESTS_SOAK_RECORDINGS_H
#define TESTS_SOAK_RECORDINGS_H

#include <stdint.h>

typedef struct soak_recordings {
    uint64_t files; /* that were whole, and are gone */
    uint64_t ticks; /* in those */
    uint64_t bytes;
    uint64_t most_bytes; /* that the folder has held at once */
} soak_recordings;

/* Adds to `tally`. A recording that is damaged, or a folder of over 64 MiB, aborts the process. */
void recordings_reap(const char *folder, soak_recordings *tally);

#endif
