#include "core/model/same_profile.h"

#include <string.h>

#include "base/text.h"

static bool same_text(const char *a, const char *b) {
    return strcmp(spi_text_or_empty(a), spi_text_or_empty(b)) == 0;
}

static bool same_items(const void *a, const void *b, size_t count, size_t size,
                       bool (*same)(const void *, const void *)) {
    for (size_t i = 0; i < count; i++) {
        if (!same((const char *)a + i * size, (const char *)b + i * size)) {
            return false;
        }
    }
    return true;
}

/* Of the list `items` in two structs. */
#define SAME_LIST(a, b, items, count, same)                                                        \
    ((a)->count == (b)->count &&                                                                   \
     same_items((a)->items, (b)->items, (a)->count, sizeof *(a)->items, same))

static bool same_xyz(const float a[3], const float b[3]) {
    return a[0] == b[0] && a[1] == b[1] && a[2] == b[2];
}

static bool same_point(const void *left, const void *right) {
    const sp_point *a = left;
    const sp_point *b = right;
    return same_text(a->bone, b->bone) && a->weight == b->weight && same_xyz(a->offset, b->offset);
}

static bool same_region(const void *left, const void *right) {
    const sp_region *a = left;
    const sp_region *b = right;
    return same_text(a->name, b->name) && same_text(a->relative_to, b->relative_to) &&
           same_text(a->held_by, b->held_by) && a->flags == b->flags &&
           a->sensitivity == b->sensitivity && SAME_LIST(a, b, points, point_count, same_point);
}

static bool same_foot(const void *left, const void *right) {
    const sp_foot *a = left;
    const sp_foot *b = right;
    return same_text(a->name, b->name) && same_text(a->hip, b->hip) &&
           same_text(a->knee, b->knee) && SAME_LIST(a, b, points, point_count, same_point);
}

static bool same_key(const void *left, const void *right) {
    const sp_curve_key *a = left;
    const sp_curve_key *b = right;
    return a->time == b->time && a->value == b->value && a->interpolation == b->interpolation &&
           a->arrive_tangent == b->arrive_tangent && a->leave_tangent == b->leave_tangent;
}

static bool same_curve(const sp_curve *a, const sp_curve *b) {
    return SAME_LIST(a, b, keys, key_count, same_key);
}

static bool same_strike(const void *left, const void *right) {
    const sp_strike *a = left;
    const sp_strike *b = right;
    return same_text(a->region, b->region) && a->start == b->start && a->peak == b->peak &&
           a->end == b->end && a->strength == b->strength;
}

static bool same_hit(const void *left, const void *right) {
    const sp_hit *a = left;
    const sp_hit *b = right;
    return same_text(a->region, b->region) && a->open == b->open && a->close == b->close &&
           a->strength == b->strength;
}

static bool same_action(const void *left, const void *right) {
    const sp_pinned_action *a = left;
    const sp_pinned_action *b = right;
    return same_text(a->context, b->context) && a->flags == b->flags &&
           a->confidence == b->confidence && SAME_LIST(a, b, strikes, strike_count, same_strike) &&
           SAME_LIST(a, b, hits, hit_count, same_hit);
}

/* The flag for ALS's curves has had its effect, and the curves themselves are compared. */
static bool same_settings(const sp_profile *a, const sp_profile *b) {
    return (a->flags | SP_PROFILE_ALS_CURVES) == (b->flags | SP_PROFILE_ALS_CURVES) &&
           a->up_axis == b->up_axis && a->meters_per_unit == b->meters_per_unit &&
           a->height == b->height && a->stages == b->stages && same_xyz(a->forward, b->forward);
}

static bool same_locomotion(const sp_profile *a, const sp_profile *b) {
    return a->rate_mode == b->rate_mode && a->walk_speed == b->walk_speed &&
           a->run_speed == b->run_speed && a->sprint_speed == b->sprint_speed &&
           a->crouch_speed == b->crouch_speed && a->max_rate == b->max_rate &&
           a->max_crouch_rate == b->max_crouch_rate && a->min_rate == b->min_rate &&
           same_curve(&a->walk_stride, &b->walk_stride) &&
           same_curve(&a->run_stride, &b->run_stride) &&
           same_curve(&a->crouch_stride, &b->crouch_stride);
}

bool spi_same_profile(const spi_profile *profile, const spi_profile *other) {
    const sp_profile *a = &profile->spec;
    const sp_profile *b = &other->spec;
    return same_text(a->name, b->name) && same_settings(a, b) && same_locomotion(a, b) &&
           SAME_LIST(a, b, regions, region_count, same_region) &&
           SAME_LIST(a, b, feet, foot_count, same_foot) &&
           SAME_LIST(a, b, actions, action_count, same_action);
}
