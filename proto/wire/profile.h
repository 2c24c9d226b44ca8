/* A sixphase.v1.Profile's bytes to and from a spec. One table of fields drives both ways, for the
 * SDK, the server and the command line, and tests hold it to protobuf-c. */
#ifndef SPI_PROTO_WIRE_PROFILE_H
#define SPI_PROTO_WIRE_PROFILE_H

#include "base/memory.h"
#include "core/model/action_spec.h"
#include "core/model/status.h"

enum {
    SPI_TICK_PROFILES = 2 /* the field of a Tick */
};

/* A spec, and the memory of its strings and arrays. Start with all zeroed but `allocator`. */
typedef struct spi_owned_spec {
    const spi_allocator *allocator;
    sp_profile spec;
    union spi_spec_piece *pieces;
} spi_owned_spec;

/* Zeroed room that lasts until the spec is freed, for a count that is within its limit. If there is
 * no memory, it fills `error` and returns NULL. */
void *spi_owned_spec_allocate(spi_owned_spec *owned, size_t count, size_t size, spi_error *error);
void spi_owned_spec_free(spi_owned_spec *owned);

/* Fills an empty spec, which borrows nothing from the bytes and must be freed also after a failure.
 * It takes whatever a protobuf encoder may write, and allocates the bytes' size and at most 20 MiB.
 *
 * Fails with SP_NO_MEMORY, or with SP_BAD_PROFILE for malformed bytes, a list past its limit, or
 * what a spec cannot hold: a NUL in a string, an offset that is not xyz, or an unknown stage. Any
 * other fault is left for spi_profile_create to find. */
sp_status spi_read_profile(const void *bytes, size_t size, spi_owned_spec *into, spi_error *error);

/* Returns the size, and writes the bytes unless `out` is NULL. What is at its default is left out,
 * and so is SP_PROFILE_ALS_CURVES, which has no field: a checked profile's spec has the curves. */
size_t spi_write_profile(const sp_profile *spec, uint8_t *out);

/* The same two for a sixphase.v1.Lesson, less its character. What is read lasts as long as
 * `memory`. */
sp_status spi_read_lesson(const void *bytes, size_t size, spi_owned_spec *memory,
                          spi_lesson_spec *lesson, spi_error *error);
size_t spi_write_lesson(const spi_lesson_spec *lesson, uint8_t *out);

#endif
