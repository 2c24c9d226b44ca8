/* Reads the six stages from one region's gauge. docs/stages.md gives the reasons. */
#ifndef SPI_ANALYSIS_STAGES_H
#define SPI_ANALYSIS_STAGES_H

#include "core/analysis/crest.h"
#include "core/analysis/gauge.h"
#include "core/analysis/vector.h"
#include "core/model/stage.h"

enum {
    SPI_MAX_MARKS = 4 /* PEAK and BRAKE, then REVERSE and ACCELERATE, or SETTLE and the end */
};

/* One lane of spi_readings. */
typedef struct spi_reading {
    double time; /* on the game's clock: the middle of what was measured */
    vec3s velocity;
    float speed;
    float rate;
    float played;
} spi_reading;

/* A stage that was entered. Its speed and rate are as in a reading. */
typedef struct spi_mark {
    spi_stage stage; /* SPI_STAGE_REST: the cycle has settled for good */
    double time;
    vec3s heading; /* a velocity, which is never near zero */
    float speed;
    float rate;
} spi_mark;

/* What one reading showed, in order of time. */
typedef struct spi_marks {
    spi_mark items[SPI_MAX_MARKS];
    uint32_t count;
} spi_marks;

/* Zeroed, the region is at rest. */
typedef struct spi_stages {
    spi_reading last;
    double turning_time; /* of `top` until the PEAK, and then of `low` */
    double rest_time;    /* when the speed last crossed that of rest */
    double marked_time;  /* of the last mark */
    vec3s heading;       /* the velocity at `top` */
    float top;           /* the stroke's highest speed */
    float top_rate;
    float low;     /* the lowest speed since the PEAK */
    float held;    /* seconds with no rise until the PEAK, and then seconds at rest */
    uint8_t stage; /* an spi_stage */
    bool silenced;
    spi_crest crest;
} spi_stages;

/* Gives the stages that one lane's reading shows. Its step ended at time `now`. */
void spi_stages_follow(spi_stages *stages, const spi_readings *readings, uint32_t lane, double now,
                       spi_marks *marks);

/* Abandons the cycle, and begins none until the region has rested or turned. */
void spi_stages_silence(spi_stages *stages);

/* Moves to a clock on which the same motion is `factor` times as fast. */
void spi_stages_rescale(spi_stages *stages, float factor);

#endif
