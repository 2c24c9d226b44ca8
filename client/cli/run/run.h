/* What the server said about one character over a stretch of time, kept so that it can be drawn. */
#ifndef SPI_CLI_RUN_H
#define SPI_CLI_RUN_H

#include "base/buffer.h"
#include "base/table.h"
#include "core/model/event.h"
#include "core/model/limits.h"
#include "sixphase.h"

/* A response or, at SPI_STAGE_REST, the end of a cycle. */
typedef struct spi_run_mark {
    double time;
    double detected_at;
    sp_stage stage;
    sp_end_reason reason; /* only of a cycle's end */
    float speed;          /* metres a second */
    float strength;       /* body heights a second */
    bool main_stroke;     /* only of a peak, once its cycle has ended */
    const char *context;
} spi_run_mark;

/* How fast a region moved from one tick to the next. */
typedef struct spi_run_speed {
    double time;    /* midway between them */
    float strength; /* body heights a second */
} spi_run_speed;

/* A strike as it was foretold. */
typedef struct spi_run_forecast {
    double start;
    double peak;
    double end;
    float strength; /* body heights a second */
    float spread;   /* seconds */
    const char *context;
    uint64_t montage;
    uint32_t strike;
    bool withdrawn;
    bool replaced; /* its strike was foretold again before it was due */
} spi_run_forecast;

/* A hit's window. */
typedef struct spi_run_hit {
    double open;
    double close;   /* INFINITY while it is open */
    float strength; /* body heights a second */
    const char *region;
    const char *context;
    uint64_t montage;
    uint32_t number; /* in its action, from 1 */
    uint32_t lap;
    bool cut_short;
} spi_run_hit;

typedef struct spi_run_region {
    const char *name;
    spi_buffer marks;     /* of spi_run_mark, in order of time */
    spi_buffer speeds;    /* of spi_run_speed, in order of time */
    spi_buffer forecasts; /* of spi_run_forecast, as they came */
} spi_run_region;

/* A foot's time on the ground. */
typedef struct spi_run_stance {
    double start; /* -INFINITY if no landing was reported */
    double end;   /* INFINITY until the foot lifts */
} spi_run_stance;

typedef struct spi_run_foot {
    const char *name;
    spi_buffer stances; /* of spi_run_stance, in order of time */
} spi_run_foot;

typedef struct spi_run_rate {
    double time;
    float speed; /* metres a second */
    sp_play_rate answer;
} spi_run_rate;

/* The boundaries of one action. */
typedef struct spi_run_action {
    const char *context;
    const char *region; /* that it takes over; NULL for all */
    double start;
    double end;
    uint64_t montage;  /* its instance; 0 for the explicit action */
    float position;    /* seconds into the action at its start */
    float loop_length; /* 0 if it does not loop */
} spi_run_action;

/* A zeroed run is empty. It owns its strings, and all but its actions. */
typedef struct spi_run {
    double first_time;
    double last_time;
    float meters_per_unit;
    spi_run_region regions[SPI_MAX_REGIONS];
    size_t region_count;
    spi_run_foot feet[SPI_MAX_FEET];
    size_t foot_count;
    bool plants_feet;              /* a foot has been held to the ground */
    float largest_offset;          /* metres by which that moved one, at scale 1 */
    spi_buffer hits;               /* of spi_run_hit, as they opened */
    spi_buffer rates;              /* of spi_run_rate, in order of time */
    const spi_run_action *actions; /* in order of time; borrowed */
    size_t action_count;
    spi_table names;
} spi_run;

/* A stroke, by its peak. It lasts until the run is changed. */
typedef struct spi_run_stroke {
    const spi_run_region *region;
    const spi_run_mark *peak;
} spi_run_stroke;

/* Each of these returns false when memory, or the room for regions or feet, runs out. */

/* Regions and feet keep the order of their first mention, here or in an event. */
bool spi_run_add_region(spi_run *run, const char *name);
bool spi_run_add_foot(spi_run *run, const char *name);
/* Keeps what an event says of hits, feet, stages or forecasts, and ignores other events. */
bool spi_run_add_event(spi_run *run, const sp_event *event);
bool spi_run_add_speed(spi_run *run, const char *region_name, spi_run_speed speed);
bool spi_run_add_rate(spi_run *run, const spi_run_rate *rate);

/* The run's own copy of a text, which is the same pointer for equal texts; or NULL. */
const char *spi_run_intern(spi_run *run, const char *text);

const spi_run_mark *spi_run_marks(const spi_run_region *region, size_t *count);
const spi_run_speed *spi_run_speeds(const spi_run_region *region, size_t *count);
const spi_run_forecast *spi_run_forecasts(const spi_run_region *region, size_t *count);
const spi_run_stance *spi_run_stances(const spi_run_foot *foot, size_t *count);
const spi_run_rate *spi_run_rates(const spi_run *run, size_t *count);

/* How many of the region's marks, or speeds, are earlier than `time`. */
size_t spi_run_marks_before(const spi_run_region *region, double time);
size_t spi_run_speeds_before(const spi_run_region *region, double time);

/* The region's top speed from `start` until just before `end`, in body heights a second. Between
 * two ticks that is the speed of the step that it lies in, and with no speeds it is 0. */
float spi_run_top_strength(const spi_run_region *region, double start, double end);

bool spi_run_is_planted(const spi_run_foot *foot, double time);

/* The first rate at or after `time`, or NULL. */
const spi_run_rate *spi_run_rate_at(const spi_run *run, double time);

/* Writes up to `capacity` strokes, the strongest first, and returns how many. */
size_t spi_run_strongest(const spi_run *run, spi_run_stroke *strokes, size_t capacity);

void spi_run_free(spi_run *run);

#endif
