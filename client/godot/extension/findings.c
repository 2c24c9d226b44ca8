#include "client/godot/extension/findings.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"

#define LIST_OF(items, count, describe) list_of(items, count, sizeof *(items), describe)

/* Puts the properties of one item of a list into a Dictionary. */
typedef void (*describer)(spi_gd_variant *to, const void *item);

static spi_gd_variant list_of(const void *items, size_t count, size_t size, describer describe) {
    spi_gd_variant list = spi_gd_new_array();
    for (size_t i = 0; i < count; i++) {
        spi_gd_variant properties = spi_gd_new_dictionary();
        describe(&properties, (const char *)items + i * size);
        spi_gd_append(&list, properties);
    }
    return list;
}

/* A script's floats are doubles, in which 0.55f would be saved as 0.550000011920929. */
static void put_number(spi_gd_variant *to, const char *key, float number) {
    char digits[32];
    (void)snprintf(digits, sizeof digits, "%.6g", number);
    spi_gd_put(to, key, spi_gd_from_float(strtod(digits, NULL)));
}

static void put_name(spi_gd_variant *to, const char *key, const char *name) {
    spi_gd_put(to, key, spi_gd_from_name(spi_text_or_empty(name)));
}

static void describe_point(spi_gd_variant *to, const void *item) {
    const sp_point *point = item;
    put_name(to, "bone", point->bone);
    spi_gd_put(to, "offset", spi_gd_from_vector(spi_gd_vector_of(point->offset)));
}

static void describe_region(spi_gd_variant *to, const void *item) {
    const sp_region *region = item;
    put_name(to, "name", region->name);
    spi_gd_put(to, "points", LIST_OF(region->points, region->point_count, describe_point));
    put_name(to, "held_by", region->held_by);
}

static void describe_foot(spi_gd_variant *to, const void *item) {
    const sp_foot *foot = item;
    put_name(to, "name", foot->name);
    spi_gd_put(to, "points", LIST_OF(foot->points, foot->point_count, describe_point));
    put_name(to, "hip", foot->hip);
    put_name(to, "knee", foot->knee);
}

static void describe_hit(spi_gd_variant *to, const void *item) {
    const sp_hit *hit = item;
    put_name(to, "region", hit->region);
    put_number(to, "open", hit->open);
    put_number(to, "close", hit->close);
    put_number(to, "strength", hit->strength);
}

static void describe_strike(spi_gd_variant *to, const void *item) {
    const sp_strike *strike = item;
    put_name(to, "region", strike->region);
    put_number(to, "start", strike->start);
    put_number(to, "peak", strike->peak);
    put_number(to, "end", strike->end);
    put_number(to, "strength", strike->strength);
}

static void describe_footfall(spi_gd_variant *to, const void *item) {
    const sp_clip_footfall *footfall = item;
    put_name(to, "foot", footfall->foot);
    put_number(to, "time", footfall->time);
    spi_gd_put(to, "kind", spi_gd_from_int(footfall->kind));
    put_number(to, "strength", footfall->strength);
}

static spi_gd_variant clip_of(const sp_measured_clip *clip) {
    spi_gd_variant to = spi_gd_new_dictionary();
    spi_gd_put(&to, "hits", LIST_OF(clip->hits, clip->hit_count, describe_hit));
    spi_gd_put(&to, "strikes", LIST_OF(clip->strikes, clip->strike_count, describe_strike));
    spi_gd_put(&to, "footfalls", LIST_OF(clip->footfalls, clip->footfall_count, describe_footfall));
    put_number(&to, "confidence", clip->confidence);
    put_number(&to, "ground_speed", clip->gait > 0 ? clip->ground_speed : 0);
    put_number(&to, "gait", clip->gait);
    put_number(&to, "crouch", clip->crouch);
    return to;
}

static spi_gd_variant rig_of(const sp_profile *profile) {
    spi_gd_variant to = spi_gd_new_dictionary();
    put_number(&to, "height", profile->height);
    put_number(&to, "meters_per_unit", profile->meters_per_unit);
    spi_gd_put(&to, "forward", spi_gd_from_vector(spi_gd_vector_of(profile->forward)));
    spi_gd_put(&to, "regions", LIST_OF(profile->regions, profile->region_count, describe_region));
    spi_gd_put(&to, "feet", LIST_OF(profile->feet, profile->foot_count, describe_foot));
    put_number(&to, "walk_speed", profile->walk_speed);
    put_number(&to, "run_speed", profile->run_speed);
    put_number(&to, "sprint_speed", profile->sprint_speed);
    put_number(&to, "crouch_speed", profile->crouch_speed);
    return to;
}

spi_gd_variant spi_gd_findings_of(sp_calibration *calibration, size_t clip_count) {
    sp_profile profile = SP_DEFAULT(sp_profile);
    if (sp_calibration_profile(calibration, &profile) != SP_OK) {
        return spi_gd_from_text(sp_calibration_error(calibration));
    }
    spi_gd_variant clips = spi_gd_new_array();
    sp_measured_clip clip = SP_DEFAULT(sp_measured_clip);
    for (size_t i = 0; i < clip_count && sp_calibration_clip(calibration, i, &clip) == SP_OK; i++) {
        spi_gd_append(&clips, clip_of(&clip));
    }
    spi_gd_variant findings = rig_of(&profile);
    spi_gd_put(&findings, "clips", clips);
    return findings;
}
