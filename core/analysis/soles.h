/* The points of all feet, four at a time: how each moves, where its floor is, and how the ground
 * passes under them.
 *
 * Lengths here are body heights in component space, and seconds are the clip's: the game's times
 * the play rate. Along the ground, the axes are called x and y. */
#ifndef SPI_ANALYSIS_SOLES_H
#define SPI_ANALYSIS_SOLES_H

#include "core/model/profile.h"
#include "core/model/vector.h"

/* A foot that is slower is standing, and says nothing of the gait. */
#define SPI_SLOWEST_GAIT 0.08f
/* No gait with a flight is slower. */
#define SPI_SLOWEST_RUN 0.3f
/* A foot that is slower is at rest. */
#define SPI_REST_SPEED 0.15f

typedef struct spi_sole_bank {
    spi_lanes height; /* over the slope, if the animation has one */
    spi_lanes floor;  /* the lowest that it has lately been */
    spi_lanes x_speed;
    spi_lanes y_speed;
    spi_lanes climb; /* its upward speed */
    spi_lanes along; /* its speed in the way that the ground passes */
} spi_sole_bank;

/* A field of one point. */
#define SPI_SOLE(banks, point, field)                                                              \
    SPI_LANE((banks)[(point) / SPI_LANES].field, (point) % SPI_LANES)

/* A foot's points, among those of all feet. */
typedef struct spi_sole {
    uint32_t first;
    uint32_t end;
} spi_sole;

static inline spi_sole spi_sole_of(const spi_profile *profile, uint32_t foot) {
    return (spi_sole){profile->foot_starts[foot], profile->foot_starts[foot + 1]};
}

/* What the feet stand on. Zeroed, it is at rest. */
typedef struct spi_ground {
    spi_flat velocity;
    spi_flat pace; /* the same over a stride or so */
} spi_ground;

/* How all feet together have carried the body. */
typedef struct spi_support {
    float aloft;    /* seconds since a foot was last on the ground */
    float flight;   /* the same at the end of the last such spell */
    float carried;  /* seconds since that spell */
    float airborne; /* seconds of that spell in which the body was */
    float fall;     /* the component's downward speed at the end of those */
} spi_support;

enum {
    SPI_MAX_SOLE_BANKS = SPI_MAX_FEET * SPI_MAX_POINTS / SPI_LANES
};

/* A number for each point of all feet: written by the bank, and read by the foot. */
typedef union spi_by_point {
    spi_lanes banks[SPI_MAX_SOLE_BANKS];
    float points[SPI_MAX_SOLE_BANKS * SPI_LANES];
} spi_by_point;

/* How the points stand to the ground in one step. */
typedef struct spi_soles {
    spi_sole_bank *banks;
    uint32_t bank_count;
    float seconds;
    float scatter; /* of the latest stances' speeds, as a share */
    bool young;    /* some feet may not have come down to their floors yet */
    bool standing; /* by the game's word */
    bool airborne; /* the body is, so the feet say nothing of floors */
    bool in_gait;  /* the ground keeps passing in one way, as it does not in a fight */
    float ground_speed;
    spi_by_point raised; /* its height over its floor */
    spi_by_point rose;   /* in this step */
    spi_by_point climb;
    spi_by_point was_along;
    spi_by_point along;
    /* A point's weight is how surely this step shows the ground's speed, from 0 to 1. Each has its
     * speed along x and y times that, and then the weight twice. */
    spi_lanes weighted[SPI_MAX_FEET * SPI_MAX_POINTS];
} spi_soles;

/* Moves the points of one bank, with z up, to `height`. The fields down to `airborne` are set. */
void spi_soles_move(spi_soles *soles, uint32_t index, spi_lanes3 moved, spi_lanes height);

/* After every bank has moved: brings the ground and the floors up to date, and fills in the rest.
 */
void spi_soles_find_ground(spi_soles *soles, spi_ground *ground, const spi_support *support);

/* How far a foot's lowest point is over the lowest of all, or over the lowest floor. */
float spi_soles_above(const spi_soles *soles, spi_sole sole, bool of_floors);

/* Takes where a foot is now for its floor. */
void spi_soles_forget_floor(spi_soles *soles, spi_sole sole);

#endif
