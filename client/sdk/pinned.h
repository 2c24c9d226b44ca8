/* Forecasts of pinned strikes, made as the game speaks. It runs a character's windows as the server
 * does, and knows nothing of the stream or of poses. So it cannot tell that an explicit action has
 * settled: here, that window stays open for its 5 seconds. */
#ifndef SPI_SDK_PINNED_H
#define SPI_SDK_PINNED_H

#include "client/sdk/tidings.h"
#include "core/model/boundary.h"

/* One character's open windows. A character that can foretell nothing has none: every function
 * below takes NULL, and then does nothing. */
typedef struct spi_pinned spi_pinned;

/* Gives NULL for a profile that pins nothing, and fails only when memory runs out. `profile` and
 * `tidings`, to which the forecasts go, must outlive it. */
bool spi_pinned_create(spi_profile *profile, uint64_t character, bool preview, spi_tidings *tidings,
                       spi_pinned **pinned);
void spi_pinned_destroy(spi_pinned *pinned);

/* Makes room for whatever the next of the calls below may yield, so that it cannot fail. Fails
 * with SPI_OVER_LIMIT or SPI_NO_MEMORY. */
spi_status spi_pinned_prepare(spi_pinned *pinned, spi_error *error);

/* What a boundary cuts short is withdrawn at once. What it starts, or gives a new rate, waits for
 * the next analysis, which has the time. One that the server's limits refuse is ignored. */
void spi_pinned_boundary(spi_pinned *pinned, const spi_boundary_spec *boundary,
                         spi_region_set regions);

void spi_pinned_snapshot(spi_pinned *pinned, double time);
void spi_pinned_advance(spi_pinned *pinned, double time);

/* Withdraws every strike to come, closes the windows, and lets time go back. */
void spi_pinned_reset(spi_pinned *pinned);

#endif
