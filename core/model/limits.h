/* The limits that are built in. Those that an operator can change are options of the world. */
#ifndef SPI_MODEL_LIMITS_H
#define SPI_MODEL_LIMITS_H

enum {
    SPI_MAX_NAME_SIZE = 255, /* bytes */
    SPI_MAX_BONES = 2048,    /* in a snapshot or a skeleton */
    SPI_MAX_REGIONS = 32,    /* a set of regions is a 32-bit mask */
    SPI_MAX_FEET = 16,
    SPI_MAX_POINTS = 16, /* in a region or a foot */
    SPI_MAX_CURVE_KEYS = 256,
    SPI_MAX_ACTIONS = 1024, /* in a profile */
    SPI_MAX_STRIKES = 16,   /* of one region in an action */
    SPI_MAX_REQUIRED_BONES =
        SPI_MAX_REGIONS * (SPI_MAX_POINTS + 1) + SPI_MAX_FEET * (SPI_MAX_POINTS + 2),

    SPI_MAX_QUEUED_BOUNDARIES = 32,
    SPI_MAX_OPEN_MONTAGES = 16,

    SPI_MAX_TICK_SIZE = 4 << 20, /* bytes */
    SPI_MAX_TICK_COMMANDS = 65536,
    SPI_MAX_REPLY_SIZE = 16 << 20, /* bytes */
};

/* Seconds, either side of 0. A time past this is in some other unit. */
#define SPI_MAX_TIME 1e10

/* Seconds into an action past which it has no strikes: a float could not time them to a frame. */
#define SPI_LONGEST_ACTION 10000.0f

/* Seconds of one lap of an action that loops. */
#define SPI_SHORTEST_LAP 0.05f

#endif
