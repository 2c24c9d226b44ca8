/* The order in which unfinished ticks get their slices: the one that has had least goes next.
 *
 * Time that a world did not ask for is not saved up, and time that it has had is remembered from
 * one tick to the next. So a light world goes ahead of any number of heavy ones, and none starves.
 */
#ifndef SPI_SERVER_SERVICES_ROTA_H
#define SPI_SERVER_SERVICES_ROTA_H

#include <stddef.h>
#include <sys/queue.h>

/* Start with all zeroed but `user`. */
typedef struct spi_rota_place {
    TAILQ_ENTRY(spi_rota_place) in_rota;
    double served; /* seconds; its owner adds each slice */
    void *user;
} spi_rota_place;

/* It must not move once it is initialized. */
typedef struct spi_rota {
    TAILQ_HEAD(spi_rota_places, spi_rota_place) places; /* the least served first */
    size_t count;
    double level; /* what the last to be called had been served */
} spi_rota;

void spi_rota_init(spi_rota *rota);

void spi_rota_join(spi_rota *rota, spi_rota_place *place);
void spi_rota_leave(spi_rota *rota, spi_rota_place *place);

/* The `user` of the one whose turn it is, which keeps its place until it leaves; or NULL. */
void *spi_rota_call(spi_rota *rota);

#endif
