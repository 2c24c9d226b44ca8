/* The connection target, with an allocator of the caller's. */
#ifndef TESTS_FUZZ_CONNECTION_H
#define TESTS_FUZZ_CONNECTION_H

#include "tests/fuzz/target.h"

/* Gives a client's bytes to new services. Returns whether a tick ran and the connection lived. */
bool converse(const uint8_t *bytes, size_t size, const spi_allocator *allocator);

#endif
