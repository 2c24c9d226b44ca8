/* Callbacks that see every world's traffic, as the recorder does. They cannot alter a tick. */
#ifndef SPI_SERVER_SERVICES_TRAFFIC_OBSERVER_H
#define SPI_SERVER_SERVICES_TRAFFIC_OBSERVER_H

#include <stddef.h>
#include <stdint.h>

typedef struct spi_recording_extent {
    uint64_t ticks;
    uint64_t bytes;
    uint64_t elapsed_ms; /* from the world's start to the last of those ticks */
} spi_recording_extent;

/* What the tools are told of a world's recording. The observer keeps it until the world ends. */
typedef struct spi_recording_status {
    spi_recording_extent extent;
    char file[128];  /* empty until it exists */
    char cause[160]; /* of its end; empty while it goes on */
} spi_recording_status;

/* Give all the functions, or none. Names and bytes last only for the call. */
typedef struct spi_traffic_observer {
    /* Returns what the other two get as `world`, or NULL to hear no more of it. */
    spi_recording_status *(*world_began)(void *user, const char *name);
    /* `reply` is NULL if the tick could not be answered, which ends the world. */
    void (*tick_ran)(spi_recording_status *world, const uint8_t *tick, size_t tick_size,
                     const uint8_t *reply, size_t reply_size);
    void (*world_ended)(spi_recording_status *world);
    void *user;
} spi_traffic_observer;

#endif
