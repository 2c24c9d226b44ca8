/* A profile as a user wrote it: unchecked, with zero or NULL for each default. A spec only borrows
 * its strings and arrays. The fields are those of proto/sixphase/v1/profile.proto. */
#ifndef SPI_MODEL_PROFILE_SPEC_H
#define SPI_MODEL_PROFILE_SPEC_H

#include <stdbool.h>
#include <stddef.h>

#include "core/model/rate.h"

typedef struct spi_point_spec {
    const char *bone;
    const float *offset;
    size_t offset_count; /* 0 or 3 */
    float weight;
} spi_point_spec;

typedef struct spi_region_spec {
    const char *name;
    const spi_point_spec *points;
    size_t point_count;
    const char *relative_to;
    float sensitivity;
    bool world_space;
} spi_region_spec;

typedef struct spi_foot_spec {
    const char *name;
    const spi_point_spec *points;
    size_t point_count;
} spi_foot_spec;

typedef struct spi_strike_spec {
    const char *region;
    float start;
    float peak;
    float end;
    float strength;
} spi_strike_spec;

typedef struct spi_action_spec {
    const char *context;
    const spi_strike_spec *strikes;
    size_t strike_count;
} spi_action_spec;

typedef struct spi_motion_settings {
    bool disable_signals;
    bool disable_region_signals;
    bool only_during_action;
    bool ignore_state_transitions;
} spi_motion_settings;

typedef struct spi_profile_spec {
    const char *name;
    sp_axis up_axis;
    float meters_per_unit;
    float height;
    const char *const *skeleton;
    size_t skeleton_count;
    const spi_region_spec *regions;
    size_t region_count;
    const spi_foot_spec *feet;
    size_t foot_count;
    spi_motion_settings motion;
    const sp_stage *stages; /* to report */
    size_t stage_count;
    spi_locomotion_settings locomotion;
    const spi_action_spec *actions;
    size_t action_count;
} spi_profile_spec;

/* Checks all but the locomotion settings and the actions, and says where in the spec the first
 * fault is. */
bool spi_profile_spec_check(const spi_profile_spec *spec, spi_error *error);

/* Checks the actions, against regions that are by now explicit. */
bool spi_profile_spec_check_actions(const spi_profile_spec *spec, spi_error *error);

/* The index of the region with this name, in any case, or -1. */
int spi_profile_spec_find_region(const spi_profile_spec *spec, const char *name);

#endif
