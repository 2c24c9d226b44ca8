#include <stdio.h>
#include <stdlib.h>

#include "tests/bench/probe.h"

void give_up(const char *complaint) {
    (void)fprintf(stderr, "probe: %s\n", complaint);
    exit(EXIT_FAILURE);
}

void *allocate(size_t count, size_t size) {
    void *memory = spi_allocate_zeroed(NULL, count, size);
    need(memory != NULL, "out of memory");
    return memory;
}

double seconds_on(clockid_t clock) {
    struct timespec time = {0};
    need(clock_gettime(clock, &time) == 0, "cannot read a clock; has the server ended?");
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}
