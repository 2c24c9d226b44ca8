/* One region of one character: numbers its cycles and strokes, and reports them. */
#ifndef SPI_ANALYSIS_TRACK_H
#define SPI_ANALYSIS_TRACK_H

#include "core/analysis/stages.h"
#include "core/model/event.h"
#include "core/model/pose.h"

/* Zeroed and then passed to spi_track_forget_blends, it is at rest. */
typedef struct spi_track {
    uint32_t cycle;
    uint32_t stroke; /* 0 while no cycle runs */

    /* Only a stroke that peaks between these times can be the main one: the rest are blends. */
    double blend_in_end;
    double blend_out_start;
    double main_time;
    uint32_t main_stroke;
    float main_speed; /* on the action's clock, so that slow motion demotes no strike */
    float main_strength;
} spi_track;

/* What a track's events say besides the motion, and where they go. */
typedef struct spi_track_label {
    const spi_sink *sink;
    const spi_profile *profile;
    const spi_region *region;
    bool in_world; /* the region's steps are in the world's axes, not the component's */
    uint64_t character;
    const char *context;
    uint64_t montage;
} spi_track_label;

static inline bool spi_track_in_cycle(const spi_track *track) {
    return track->stroke > 0;
}

/* A reading's speed and rate, as body heights a second of the game. */
float spi_strength_of(float speed, float rate, const spi_region *region);

/* From now on, any stroke can be the main one. */
void spi_track_forget_blends(spi_track *track);

/* The clock has leapt back from the time `wild` to `now`. */
void spi_track_go_back(spi_track *track, double wild, double now);

/* Reports the stages that were entered on the way to `pose`, and returns how many. */
uint32_t spi_track_report(spi_track *track, const spi_marks *marks, const spi_pose *pose,
                          const spi_track_label *label);

/* Reports the end of the running cycle, if there is one. */
void spi_track_end_cycle(spi_track *track, sp_end_reason reason, double time,
                         const spi_track_label *label);

#endif
