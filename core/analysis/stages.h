/* Reads the six stages from one region's velocity. docs/stages.md gives the reasons. */
#ifndef SPI_ANALYSIS_STAGES_H
#define SPI_ANALYSIS_STAGES_H

#include "core/analysis/gauge.h"
#include "core/model/stage.h"

enum {
    SPI_MAX_MARKS = 8
};

/* A stage that was entered. Its velocity and speed are a gauge's. */
typedef struct spi_mark {
    spi_stage stage; /* SPI_STAGE_REST: the cycle has settled for good */
    double time;
    vec3s velocity; /* never zero */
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
    double turning_time; /* of `top` while accelerating, and of `low` after that */
    double rest_time;    /* when the speed last crossed that of rest */
    double marked_time;  /* of the last mark */
    vec3s heading;       /* the velocity at `top` */
    float top;           /* the stroke's highest speed */
    float top_rate;
    float low;       /* the lowest speed since */
    float slope;     /* of the speed, on the way to the last reading */
    float slope_age; /* seconds from the middle of that way to the last reading */
    float held;      /* seconds with no rise while accelerating, and at rest after that */
    uint8_t stage;   /* an spi_stage */
    bool silenced;
    bool at_turning; /* the last reading set `top` or `low` */
} spi_stages;

/* Adds the stages that this reading shows to `marks`. */
void spi_stages_read(spi_stages *stages, const spi_reading *reading, spi_marks *marks);

/* Abandons the cycle, and begins none until the region has rested or turned. */
void spi_stages_silence(spi_stages *stages);

/* Moves to a clock on which the same motion is `factor` times as fast. */
void spi_stages_rescale(spi_stages *stages, float factor);

#endif
