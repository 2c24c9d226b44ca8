/* The usual mistakes of an integration, as far as a session shows them. They are worked out only
 * when a tool asks. */
#ifndef SPI_WORLD_WARNINGS_H
#define SPI_WORLD_WARNINGS_H

#include "core/world/session.h"

/* The values are those on the wire. An earlier one is the likelier cause of a later one. */
typedef enum spi_warning {
    SPI_WARNING_REFUSALS = 1,
    SPI_WARNING_NO_SNAPSHOTS,
    SPI_WARNING_FROZEN_BONES,
    SPI_WARNING_BOUNDARIES_WAITING,
    SPI_WARNING_NOT_ANALYZED,
    SPI_WARNING_WRONG_SIZE,
    SPI_WARNING_WRONG_UP_AXIS,
    SPI_WARNING_RATE_CLAMPED,
    SPI_LAST_WARNING = SPI_WARNING_RATE_CLAMPED,
} spi_warning;

/* Whether the session shows this mistake at time `now` of the server's clock. If so, `advice` says
 * what was seen and what to do. */
bool spi_session_warns(const spi_session *session, spi_warning warning, double now,
                       spi_error *advice);

#endif
