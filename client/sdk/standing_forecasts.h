/* The learned forecasts that a game has been given, and that have neither come true nor been
 * withdrawn. A world that is lost cannot withdraw them, so the SDK does; the next world foretells
 * again those that still hold. */
#ifndef SPI_SDK_STANDING_FORECASTS_H
#define SPI_SDK_STANDING_FORECASTS_H

#include <stdbool.h>

#include "base/list.h"
#include "sixphase.h"

struct spi_character;

typedef struct spi_standing_forecasts {
    spi_list all; /* some may have come true since */
    struct spi_standing_forecast *spares;
} spi_standing_forecasts;

/* Notes a forecast, or its withdrawal. If memory runs out, it will not be withdrawn. */
void spi_standing_forecasts_note(sp_client *client, struct spi_character *character,
                                 const sp_forecast *forecast);

/* Queues the withdrawal of each. Returns false if memory ran out first, and can be called again. */
bool spi_standing_forecasts_withdraw(sp_client *client);

/* With no event. */
void spi_standing_forecasts_free(sp_client *client);

#endif
