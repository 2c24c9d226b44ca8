#include "server/services/rota.h"

void spi_rota_init(spi_rota *rota) {
    *rota = (spi_rota){0};
    TAILQ_INIT(&rota->places);
}

void spi_rota_join(spi_rota *rota, spi_rota_place *place) {
    place->served = place->served > rota->level ? place->served : rota->level;
    rota->count++;
    const spi_rota_place *last = TAILQ_LAST(&rota->places, spi_rota_places);
    if (!last || last->served < place->served) {
        TAILQ_INSERT_TAIL(&rota->places, place, in_rota);
        return;
    }
    spi_rota_place *next = TAILQ_FIRST(&rota->places);
    while (next->served < place->served) {
        next = TAILQ_NEXT(next, in_rota);
    }
    TAILQ_INSERT_BEFORE(next, place, in_rota);
}

void spi_rota_leave(spi_rota *rota, spi_rota_place *place) {
    TAILQ_REMOVE(&rota->places, place, in_rota);
    rota->count--;
}

void *spi_rota_call(spi_rota *rota) {
    const spi_rota_place *first = TAILQ_FIRST(&rota->places);
    if (!first) {
        return NULL;
    }
    rota->level = first->served;
    return first->user;
}
