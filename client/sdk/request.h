/* One thing to tell the server: a profile or a command. It has passed the model's checks, and
 * borrows whatever it points to until it has been encoded. */
#ifndef SPI_SDK_REQUEST_H
#define SPI_SDK_REQUEST_H

#include <stdbool.h>
#include <stdint.h>

#include "core/model/boundary.h"
#include "core/model/profile.h"
#include "core/model/rate.h"
#include "core/model/snapshot.h"

typedef enum spi_request_kind {
    SPI_REQUEST_PROFILE,
    SPI_REQUEST_OPEN,
    SPI_REQUEST_CLOSE,
    SPI_REQUEST_SNAPSHOT,
    SPI_REQUEST_BOUNDARY,
    SPI_REQUEST_LOCOMOTION,
    SPI_REQUEST_ADVANCE,
    SPI_REQUEST_RESET,
    SPI_REQUEST_POSE_SOURCE,
    SPI_REQUEST_CLIENT_REFUSAL,
} spi_request_kind;

typedef struct spi_request {
    spi_request_kind kind;
    uint64_t character;
    const spi_profile *profile; /* the one to define, or else the character's */
    size_t analysis_size;       /* the character's, for a snapshot or an advance */
    bool refused;               /* the server will refuse it, and the game has been told already */
    union {
        struct {
            const char *name;
            bool preview;
            const spi_profile *replaced; /* of the session that this one ends, or NULL */
        } open;
        struct {
            const spi_snapshot *pose;
            const spi_bone_map *map;
            bool follows_boundary; /* only then can its analysis foretell or withdraw a strike */
        } snapshot;
        struct {
            const spi_boundary_spec *spec;
            spi_region_set regions;
        } boundary;
        spi_locomotion locomotion;
        double advance_time;
        bool pose_source_bound;
        struct {
            spi_status status;
            const char *message;
        } refusal;
    };
} spi_request;

#endif
