/* The profiles in a Tick that the SDK wrote. */
#ifndef TESTS_SUPPORT_TICK_PROFILES_H
#define TESTS_SUPPORT_TICK_PROFILES_H

#include "proto/wire/profile.h"
#include "proto/wire/read.h"

/* Finds the next from `*tick` up to `end`, and moves `*tick` past it. NULL if there is no other. */
static inline const uint8_t *next_profile(const uint8_t **tick, const uint8_t *end, size_t *size) {
    spi_wire_reader in = {*tick, end};
    for (spi_wire_field found; in.next != end && spi_wire_read_field(&in, &found);) {
        if (found.tag == SPI_WIRE_TAG(SPI_TICK_PROFILES, SPI_WIRE_DELIMITED)) {
            *tick = in.next;
            *size = spi_wire_left(found.content);
            return found.content.next;
        }
    }
    return NULL;
}

#endif
