/* Callbacks that see every world's traffic, as the recorder does. They cannot alter a tick. */
#ifndef SPI_SERVER_SERVICES_TRAFFIC_OBSERVER_H
#define SPI_SERVER_SERVICES_TRAFFIC_OBSERVER_H

#include <stddef.h>
#include <stdint.h>

/* Give all the functions, or none. Names and bytes last only for the call. */
typedef struct spi_traffic_observer {
    /* Returns the observer's own state for this world, or NULL to hear no more of it. */
    void *(*world_began)(void *user, const char *name);
    /* `reply` is NULL if the tick could not be answered, which ends the world. */
    void (*tick_ran)(void *world, const uint8_t *tick, size_t tick_size, const uint8_t *reply,
                     size_t reply_size);
    void (*world_ended)(void *world);
    void *user;
} spi_traffic_observer;

#endif
