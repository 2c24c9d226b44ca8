/* One thing to tell the server now and then: a profile, or a command that fast_commands.h does not
 * write. It has passed the model's checks, and borrows whatever it points to until it has been
 * encoded. */
#ifndef SPI_SDK_REQUEST_H
#define SPI_SDK_REQUEST_H

#include <stdbool.h>
#include <stdint.h>

#include "core/model/profile.h"

typedef enum spi_request_kind {
    SPI_REQUEST_PROFILE,
    SPI_REQUEST_OPEN,
    SPI_REQUEST_CLOSE,
    SPI_REQUEST_ADVANCE,
    SPI_REQUEST_RESET,
    SPI_REQUEST_POSE_SOURCE,
    SPI_REQUEST_CLIENT_REFUSAL,
} spi_request_kind;

typedef struct spi_request {
    spi_request_kind kind;
    uint64_t character;
    const spi_profile *profile; /* the one to define, or else the character's */
    bool refused;               /* the server will refuse it, and the game has been told already */
    union {
        struct {
            const char *name;
            bool preview;
            const spi_profile *replaced; /* of the session that this one ends, or NULL */
        } open;
        double advance_time;
        bool pose_source_bound;
        struct {
            sp_status status;
            const char *message;
        } refusal;
    };
} spi_request;

#endif
