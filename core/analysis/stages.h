/* Reads the six stages from the filters of four regions. docs/motion.md gives the reasons. */
#ifndef SPI_ANALYSIS_STAGES_H
#define SPI_ANALYSIS_STAGES_H

#include "core/analysis/peak_fit.h"
#include "core/analysis/times.h"
#include "core/analysis/velocity_filter.h"
#include "core/model/event.h"
#include "core/model/vector.h"

enum {
    SPI_MAX_MARKS = 4 /* PEAK and BRAKE, then REVERSE and ACCELERATE, or SETTLE and the end */
};

/* A stage that was entered. Its speed and rate are as in a reading. */
typedef struct spi_mark {
    spi_vec heading; /* a velocity, which is never near zero */
    double time;
    sp_stage stage; /* SPI_STAGE_REST: the cycle has settled for good */
    float speed;
    float rate;
} spi_mark;

/* What one reading showed, in order of time. */
typedef struct spi_marks {
    spi_mark items[SPI_MAX_MARKS];
    uint32_t count;
} spi_marks;

/* Zeroed, the regions are at rest. */
typedef struct spi_stages {
    struct {
        spi_times time; /* the middle of what was measured */
        spi_lanes3 velocity;
        spi_lanes speed;
        spi_lanes rate;
    } last;                 /* reading */
    spi_times turning_time; /* of `top` until the PEAK, and then of `low` */
    spi_times rest_time;    /* when the speed last crossed that of rest */
    spi_times marked_time;  /* of the last mark */
    spi_lanes3 heading;     /* the velocity at `top` */
    spi_lanes top;          /* the stroke's highest speed */
    spi_lanes top_rate;
    spi_lanes low;   /* the lowest speed since the PEAK */
    spi_lanes held;  /* seconds with no rise until the PEAK, and then seconds at rest */
    spi_lanes stage; /* an sp_stage in each lane, or one of the reader's own below 0 */
    spi_peak_fit fit;
} spi_stages;

/* Follows the readings that were made in `lanes`, of a step that ended at time `now`. Returns, as
 * bits, the lanes that entered a stage, and fills in only their `marks`. */
uint32_t spi_stages_follow(spi_stages *stages, const spi_readings *readings, spi_mask lanes,
                           double now, spi_marks marks[SPI_LANES]);

sp_stage spi_stages_current(const spi_stages *stages, uint32_t lane);

/* Goes back to rest, and forgets all motion. */
void spi_stages_restart(spi_stages *stages, uint32_t lane);

/* Abandons the cycle, and begins none until the region has rested or turned. */
void spi_stages_silence(spi_stages *stages, uint32_t lane);

/* The clock has gone back to `now`. What it had dated later is dated then. */
void spi_stages_go_back(spi_stages *stages, uint32_t lane, double now);

/* Moves to a clock on which the same motion is `factor` times as fast. */
void spi_stages_rescale(spi_stages *stages, uint32_t lane, float factor);

#endif
