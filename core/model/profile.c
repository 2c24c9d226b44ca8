#include "core/model/profile.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "core/model/action_spec.h"
#include "core/model/block.h"
#include "core/model/number.h"

/* A profile's arrays while they are filled. Those that are shared point to their next free item.
 * They are sized for every mention of a bone, though one that repeats is stored once. */
typedef struct builder {
    spi_profile *profile;
    spi_region *regions;
    spi_foot *feet;
    const char **bones;
    uint16_t *bones_by_name;
    spi_point *points;
    sp_curve_key *keys;
    spi_action *actions;
    spi_strike *strikes;
    spi_hit *hits;
    char *text;

    sp_region *spec_regions;
    sp_foot *spec_feet;
    sp_point *spec_points;
    sp_pinned_action *spec_actions;
    sp_strike *spec_strikes;
    sp_hit *spec_hits;
} builder;

static size_t text_size(const char *text) {
    return strlen(spi_text_or_empty(text)) + 1;
}

static size_t bone_text_size(const sp_point *points, size_t count) {
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        size += text_size(points[i].bone);
    }
    return size;
}

static builder lay_out(const sp_profile *spec, spi_block *block) {
    size_t points = 0;
    size_t text = text_size(spec->name);
    for (size_t i = 0; i < spec->region_count; i++) {
        const sp_region *region = &spec->regions[i];
        points += region->point_count;
        text += text_size(region->name) + text_size(region->relative_to) +
                text_size(region->held_by) + bone_text_size(region->points, region->point_count);
    }
    for (size_t i = 0; i < spec->foot_count; i++) {
        const sp_foot *foot = &spec->feet[i];
        points += foot->point_count;
        text += text_size(foot->name) + text_size(foot->hip) + text_size(foot->knee) +
                bone_text_size(foot->points, foot->point_count);
    }
    size_t strikes = 0;
    size_t hits = 0;
    for (size_t i = 0; i < spec->action_count; i++) {
        strikes += spec->actions[i].strike_count;
        hits += spec->actions[i].hit_count;
        text += text_size(spec->actions[i].context);
    }
    size_t keys =
        spec->walk_stride.key_count + spec->run_stride.key_count + spec->crouch_stride.key_count;
    size_t bones = points + spec->region_count + 2 * spec->foot_count;

    builder parts;
    parts.profile = spi_block_take(block, spi_profile, 1);
    parts.regions = spi_block_take(block, spi_region, spec->region_count);
    parts.feet = spi_block_take(block, spi_foot, spec->foot_count);
    parts.points = spi_block_take(block, spi_point, points);
    parts.keys = spi_block_take(block, sp_curve_key, keys);
    parts.bones = spi_block_take(block, const char *, bones);
    parts.bones_by_name = spi_block_take(block, uint16_t, bones);
    parts.actions = spi_block_take(block, spi_action, spec->action_count);
    parts.strikes = spi_block_take(block, spi_strike, strikes);
    parts.hits = spi_block_take(block, spi_hit, hits);
    parts.text = spi_block_take(block, char, text);
    parts.spec_regions = spi_block_take(block, sp_region, spec->region_count);
    parts.spec_feet = spi_block_take(block, sp_foot, spec->foot_count);
    parts.spec_points = spi_block_take(block, sp_point, points);
    parts.spec_actions = spi_block_take(block, sp_pinned_action, spec->action_count);
    parts.spec_strikes = spi_block_take(block, sp_strike, strikes);
    parts.spec_hits = spi_block_take(block, sp_hit, hits);
    return parts;
}

static const char *add_text(builder *parts, const char *text) {
    size_t size = text_size(text);
    parts->text += size;
    return memcpy(parts->text - size, text, size);
}

static void add_curve(builder *parts, sp_curve *curve) {
    for (size_t i = 0; i < curve->key_count; i++) {
        parts->keys[i] = curve->keys[i];
    }
    curve->keys = parts->keys;
    parts->keys += curve->key_count;
}

/* Where this name is, or belongs, in `bones_by_name`. */
static size_t bone_rank(const spi_profile *profile, const char *name, bool *found) {
    size_t low = 0;
    size_t high = profile->bone_count;
    *found = false;
    while (low < high) {
        size_t middle = (low + high) / 2;
        int order = spi_text_compare_caseless(name, profile->bones[profile->bones_by_name[middle]]);
        if (order == 0) {
            *found = true;
            return middle;
        }
        if (order < 0) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

static uint16_t require_bone(builder *parts, const char *name) {
    bool found = false;
    size_t rank = bone_rank(parts->profile, name, &found);
    uint16_t *place = &parts->bones_by_name[rank];
    if (!found) {
        uint32_t bone = parts->profile->bone_count++;
        parts->bones[bone] = add_text(parts, name);
        memmove(place + 1, place, (bone - rank) * sizeof *place);
        *place = (uint16_t)bone;
    }
    return *place;
}

static float or_one(float number) {
    return number > 0 ? number : 1;
}

/* Each `spec` below is the profile's own copy, and is left pointing only into the profile. */

static const spi_point *add_points(builder *parts, const sp_point **specs, size_t count) {
    const sp_point *given = *specs;
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        total += or_one(given[i].weight);
    }
    *specs = parts->spec_points;
    for (size_t i = 0; i < count; i++) {
        spi_point *point = parts->points++;
        point->bone = require_bone(parts, given[i].bone);
        point->weight = or_one(given[i].weight);
        point->share = (float)(point->weight / total);
        for (size_t axis = 0; axis < SPI_COUNT(point->offset); axis++) {
            point->offset[axis] = given[i].offset[axis];
            point->has_offset |= point->offset[axis] != 0;
        }
        sp_point *spec = parts->spec_points++;
        *spec = given[i];
        spec->bone = parts->bones[point->bone];
        spec->weight = point->weight;
    }
    return parts->points - count;
}

static void add_region(builder *parts, sp_region *spec, spi_region *region) {
    region->name = spec->name = add_text(parts, spec->name);
    region->points = add_points(parts, &spec->points, spec->point_count);
    region->point_count = spec->point_count;
    bool relative = spec->relative_to && spec->relative_to[0];
    region->relative_to = relative ? require_bone(parts, spec->relative_to) : SPI_NO_BONE;
    spec->relative_to = relative ? parts->bones[region->relative_to] : NULL;
    spec->held_by = spec->held_by && spec->held_by[0] ? add_text(parts, spec->held_by) : NULL;
    region->world_space = spec->flags & SP_REGION_WORLD_SPACE;
    region->sensitivity = spec->sensitivity = or_one(spec->sensitivity);
}

static void add_foot(builder *parts, sp_foot *spec, spi_foot *foot) {
    foot->name = spec->name = add_text(parts, spec->name);
    foot->points = add_points(parts, &spec->points, spec->point_count);
    foot->point_count = spec->point_count;
    parts->profile->foot_point_count += foot->point_count;
}

/* Returns the required bone of a hip or a knee. Only planting needs them. */
static uint16_t add_joint(builder *parts, const char **name) {
    bool named = *name && **name;
    if (!named || !parts->profile->plants_feet) {
        *name = named ? add_text(parts, *name) : NULL;
        return SPI_NO_BONE;
    }
    uint16_t bone = require_bone(parts, *name);
    *name = parts->bones[bone];
    return bone;
}

static void add_rig(builder *parts, sp_profile *spec) {
    for (size_t i = 0; i < spec->region_count; i++) {
        parts->spec_regions[i] = spec->regions[i];
        add_region(parts, &parts->spec_regions[i], &parts->regions[i]);
    }
    parts->profile->foot_points = parts->points;
    for (size_t i = 0; i < spec->foot_count; i++) {
        parts->spec_feet[i] = spec->feet[i];
        add_foot(parts, &parts->spec_feet[i], &parts->feet[i]);
    }
    /* Last, so that planting moves no other bone from its place in a snapshot. */
    for (size_t i = 0; i < spec->foot_count; i++) {
        parts->feet[i].hip = add_joint(parts, &parts->spec_feet[i].hip);
        parts->feet[i].knee = add_joint(parts, &parts->spec_feet[i].knee);
    }
    spec->regions = parts->spec_regions;
    spec->feet = parts->spec_feet;
    spec->skeleton = NULL;
    spec->skeleton_count = 0;
}

static int compare_contexts(const void *left, const void *right) {
    return strcmp(((const spi_action *)left)->context, ((const spi_action *)right)->context);
}

static void add_actions(builder *parts, sp_profile *spec) {
    for (size_t i = 0; i < spec->action_count; i++) {
        spi_action *action = &parts->actions[i];
        *action = spi_action_from_spec(&spec->actions[i], spec, parts->strikes, parts->hits);
        action->context = add_text(parts, action->context);
        parts->strikes += action->strike_count;
        parts->hits += action->hit_count;
    }
    qsort(parts->actions, spec->action_count, sizeof *parts->actions, compare_contexts);
    for (size_t i = 0; i < spec->action_count; i++) {
        const spi_action *action = &parts->actions[i];
        parts->spec_actions[i] =
            spi_action_to_spec(action, spec, parts->spec_strikes, parts->spec_hits);
        parts->spec_strikes += action->strike_count;
        parts->spec_hits += action->hit_count;
    }
    spec->actions = parts->spec_actions;
}

/* Notes what the analyzer would otherwise work out for every snapshot. */
static void index_points(spi_profile *profile) {
    for (uint32_t i = 0; i < profile->region_count; i++) {
        const spi_region *region = &profile->regions[i];
        if (region->point_count == 0) {
            profile->travel_regions |= 1U << i;
        } else if (region->point_count > 1 || region->points[0].has_offset ||
                   region->relative_to != SPI_NO_BONE) {
            profile->mixed_regions |= 1U << i;
        } else {
            profile->region_bones[i] = region->points[0].bone;
        }
        profile->world_regions |= profile->travel_regions | (spi_region_set)region->world_space
                                                                << i;
    }
    for (uint32_t i = 0; i < profile->foot_count; i++) {
        profile->foot_starts[i + 1] =
            (uint16_t)(profile->foot_starts[i] + profile->feet[i].point_count);
    }
    for (uint32_t i = 0; profile->foot_count > 0 && i < SPI_COUNT(profile->foot_bones); i++) {
        uint32_t last = profile->foot_point_count - 1;
        const spi_point *point = &profile->foot_points[i < last ? i : last];
        profile->foot_bones[i] = point->bone;
        profile->has_offset_foot_points |= point->has_offset;
    }
}

/* The memory is zeroed, and the spec has been completed. */
static void build(builder *parts, sp_profile *spec) {
    spec->name = add_text(parts, spec->name);
    add_curve(parts, &spec->walk_stride);
    add_curve(parts, &spec->run_stride);
    add_curve(parts, &spec->crouch_stride);
    *parts->profile = (spi_profile){
        .name = spec->name,
        .up_axis = spec->up_axis,
        .meters_per_unit = spec->meters_per_unit,
        .height = spec->height,
        .bones = parts->bones,
        .bones_by_name = parts->bones_by_name,
        .regions = parts->regions,
        .region_count = (uint32_t)spec->region_count,
        .feet = parts->feet,
        .foot_count = (uint32_t)spec->foot_count,
        .plants_feet = spec->foot_count > 0 && spec->flags & SP_PROFILE_PLANT_FEET,
        .motion.disable_signals = spec->flags & SP_PROFILE_DISABLE_SIGNALS,
        .motion.disable_region_signals = spec->flags & SP_PROFILE_DISABLE_REGION_SIGNALS,
        .motion.only_during_action = spec->flags & SP_PROFILE_ONLY_DURING_ACTION,
        .motion.ignore_state_transitions = spec->flags & SP_PROFILE_IGNORE_STATE_TRANSITIONS,
        .stages = spec->stages,
        .locomotion = spi_locomotion_settings_of(spec),
        .actions = parts->actions,
        .action_count = (uint32_t)spec->action_count,
    };
    add_rig(parts, spec);
    index_points(parts->profile);
    add_actions(parts, spec);
    parts->profile->spec = *spec;
}

sp_status spi_profile_create(const sp_profile *spec, const spi_allocator *allocator,
                             spi_profile **profile, spi_error *error) {
    sp_profile completed = *spec;
    spi_spec_room room;
    if (!spi_profile_spec_complete(&completed, &room, error)) {
        spi_error_locate(error, "profile \"%.64s\"", spi_text_or_empty(spec->name));
        return SP_BAD_PROFILE;
    }
    spi_block block = {0};
    lay_out(&completed, &block);
    block = (spi_block){.memory = spi_allocate_zeroed(allocator, 1, block.size)};
    if (!block.memory) {
        return spi_refuse(error, SP_NO_MEMORY, "there is no memory for profile \"%s\"", spec->name);
    }
    builder parts = lay_out(&completed, &block);
    build(&parts, &completed);
    parts.profile->size = block.size;
    parts.profile->allocator = allocator;
    *profile = spi_profile_hold(parts.profile);
    return SP_OK;
}

spi_profile *spi_profile_hold(spi_profile *profile) {
    profile->holders++;
    return profile;
}

void spi_profile_release(spi_profile *profile) {
    if (!profile) {
        return;
    }
    assert(profile->holders > 0);
    if (--profile->holders == 0) {
        spi_release(profile->allocator, profile);
    }
}

int spi_profile_find_bone(const spi_profile *profile, const char *name) {
    bool found = false;
    size_t rank = bone_rank(profile, name, &found);
    return found ? profile->bones_by_name[rank] : -1;
}

int spi_profile_find_region(const spi_profile *profile, const char *name) {
    for (uint32_t i = 0; i < profile->region_count; i++) {
        if (spi_text_equal_caseless(profile->regions[i].name, name)) {
            return (int)i;
        }
    }
    return -1;
}

const spi_action *spi_profile_find_action(const spi_profile *profile, const char *context) {
    return bsearch(&(spi_action){context}, profile->actions, profile->action_count,
                   sizeof *profile->actions, compare_contexts);
}

spi_region_set spi_profile_all_regions(const spi_profile *profile) {
    return (spi_region_set)((UINT64_C(1) << profile->region_count) - 1);
}
