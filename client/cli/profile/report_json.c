/* The report on a profile, as JSON. */
#include <jansson.h>
#include <stdlib.h>

#include "client/cli/profile/report.h"
#include "client/cli/profile/strike_grid.h"
#include "proto/json/print.h"
#include "proto/messages/decode.h"
#include "proto/messages/write_profile.h"

/* A checked profile as the spec that would say it all. It borrows from the profile. */
typedef struct explicit_spec {
    spi_profile_spec spec;
    spi_region_spec regions[SPI_MAX_REGIONS];
    spi_foot_spec feet[SPI_MAX_FEET];
    spi_point_spec region_points[SPI_MAX_REGIONS][SPI_MAX_POINTS];
    spi_point_spec foot_points[SPI_MAX_FEET][SPI_MAX_POINTS];
    sp_stage stages[SP_STAGE_SETTLE];
} explicit_spec;

static const spi_point_spec *spell_points(const spi_profile *profile, const spi_point *points,
                                          uint32_t count, spi_point_spec *specs) {
    for (uint32_t i = 0; i < count; i++) {
        specs[i] = (spi_point_spec){profile->bones[points[i].bone], points[i].offset,
                                    points[i].has_offset ? 3 : 0, points[i].weight};
    }
    return specs;
}

static void spell_out(const spi_profile *profile, explicit_spec *out) {
    out->spec = (spi_profile_spec){
        .name = profile->name,
        .up_axis = profile->up_axis,
        .meters_per_unit = profile->meters_per_unit,
        .height = profile->height,
        .regions = out->regions,
        .region_count = profile->region_count,
        .feet = out->feet,
        .foot_count = profile->foot_count,
        .motion = profile->motion,
        .stages = out->stages,
        .locomotion = profile->locomotion,
    };
    for (uint32_t i = 0; i < profile->region_count; i++) {
        const spi_region *region = &profile->regions[i];
        bool relative = region->relative_to != SPI_NO_BONE;
        out->regions[i] = (spi_region_spec){
            .name = region->name,
            .points =
                spell_points(profile, region->points, region->point_count, out->region_points[i]),
            .point_count = region->point_count,
            .relative_to = relative ? profile->bones[region->relative_to] : NULL,
            .sensitivity = region->sensitivity,
            .world_space = region->world_space,
        };
    }
    for (uint32_t i = 0; i < profile->foot_count; i++) {
        const spi_foot *foot = &profile->feet[i];
        out->feet[i] = (spi_foot_spec){
            .name = foot->name,
            .points = spell_points(profile, foot->points, foot->point_count, out->foot_points[i]),
            .point_count = foot->point_count,
        };
    }
    for (sp_stage stage = SP_STAGE_ONSET; stage <= SP_STAGE_SETTLE; stage++) {
        if (profile->stages >> stage & 1) {
            out->stages[out->spec.stage_count++] = stage;
        }
    }
}

/* NULL if the arena fails. */
static const spi_action_spec *spell_actions(const spi_profile *profile, spi_arena *arena) {
    spi_action_spec *specs = spi_arena_allocate(arena, profile->action_count, sizeof *specs);
    for (uint32_t i = 0; specs && i < profile->action_count; i++) {
        const spi_action *action = &profile->actions[i];
        spi_strike_spec *strikes = spi_arena_allocate(arena, action->strike_count, sizeof *strikes);
        if (!strikes) {
            return NULL;
        }
        for (uint32_t s = 0; s < action->strike_count; s++) {
            strikes[s] = spi_strike_spell(profile, &action->strikes[s]);
        }
        specs[i] = (spi_action_spec){action->context, strikes, action->strike_count};
    }
    return specs;
}

static char *profile_json(const spi_profile *profile) {
    explicit_spec whole;
    spell_out(profile, &whole);
    spi_arena arena = {.limit = SPI_MAX_DECODED_SIZE};
    whole.spec.actions = spell_actions(profile, &arena);
    whole.spec.action_count = whole.spec.actions ? profile->action_count : 0;
    const Sixphase__V1__Profile *message = spi_write_profile(&whole.spec, &arena);
    char *json = message ? spi_json_print(&message->base) : NULL;
    spi_arena_free(&arena);
    return json;
}

static char *bones_json(const spi_profile *profile) {
    json_t *list = json_array();
    bool whole = list != NULL;
    for (uint32_t i = 0; whole && i < profile->bone_count; i++) {
        whole = json_array_append_new(list, json_string(profile->bones[i])) == 0;
    }
    char *json = whole ? json_dumps(list, JSON_COMPACT | JSON_ENSURE_ASCII) : NULL;
    json_decref(list);
    return json;
}

bool spi_print_profile_json(spi_terminal *terminal, const spi_profile *profile, spi_error *error) {
    char *resolved = profile_json(profile);
    char *bones = bones_json(profile);
    bool whole = resolved && bones;
    if (whole) {
        spi_print(terminal, "{\"profile\":%s,\"required_bones\":%s}\n", resolved, bones);
    }
    free(resolved);
    free(bones);
    return whole || spi_fail(error, "there is no memory to print the profile");
}
