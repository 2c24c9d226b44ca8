/* One command of a tick. It borrows its strings and arrays for the call that runs it. */
#ifndef SPI_WORLD_COMMAND_H
#define SPI_WORLD_COMMAND_H

#include <stdbool.h>
#include <stdint.h>

#include "core/model/action_spec.h"
#include "core/model/boundary.h"
#include "core/model/rate.h"
#include "core/model/snapshot.h"

/* The values are the numbers of their fields in a Command. */
typedef enum spi_command_kind {
    SPI_COMMAND_NONE, /* empty, or of a kind that we do not know: refused */
    SPI_COMMAND_OPEN = 2,
    SPI_COMMAND_CLOSE,
    SPI_COMMAND_SNAPSHOT,
    SPI_COMMAND_BOUNDARY,
    SPI_COMMAND_LOCOMOTION,
    SPI_COMMAND_ADVANCE,
    SPI_COMMAND_RESET,
    SPI_COMMAND_POSE_SOURCE,
    SPI_COMMAND_CLIENT_REFUSAL,
    SPI_COMMAND_LESSON,
} spi_command_kind;

typedef struct spi_open {
    const char *profile;
    const char *name;
    bool preview;
    float ground_speed; /* that an earlier world measured, with its confidence; or 0 */
    float confidence;
} spi_open;

/* Something that the client refused by itself, which tools should see. */
typedef struct spi_client_refusal {
    sp_status status;
    const char *message;
} spi_client_refusal;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): initializers begin with the kind */
typedef struct spi_command {
    spi_command_kind kind;
    uint64_t character;
    union {
        spi_open open;
        spi_snapshot snapshot;
        spi_boundary_spec boundary;
        spi_locomotion locomotion;
        double advance_time;
        bool pose_source_bound;
        spi_client_refusal client_refusal;
        const spi_lesson_spec *lesson;
    };
    /* NULL, unless the SDK has checked the command against this profile. */
    const spi_profile *checked_for;
    const spi_bone_map *bones; /* what that check found, for a snapshot */
    spi_region_set regions;    /* and for a boundary */
} spi_command;

#endif
