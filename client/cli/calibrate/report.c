#include "client/cli/calibrate/report.h"

#include <jansson.h>
#include <limits.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "client/calibration/local_play.h"
#include "client/cli/profile/strike_grid.h"

enum {
    INDENT = 11 /* the columns of a list's label */
};

static const float UNSURE = 0.75f; /* a verdict with less confidence is worth a look */

/* Names that follow a label, and wrap between them. */
typedef struct name_list {
    spi_terminal *terminal;
    int column; /* 0 before the first name */
} name_list;

static name_list start_list(spi_terminal *terminal, const char *label) {
    spi_print(terminal, "\n  %-*s", INDENT - 2, label);
    return (name_list){terminal};
}

static void list_name(name_list *list, const char *name) {
    int width = spi_name_width(list->terminal, name);
    if (list->column == 0) {
        list->column = INDENT;
    } else if (list->column + width + 3 > list->terminal->width) {
        spi_print(list->terminal, ",\n%*s", INDENT, "");
        list->column = INDENT;
    } else {
        spi_print(list->terminal, ", ");
        list->column += 2;
    }
    spi_print_name(list->terminal, SPI_STYLE_PLAIN, name, 0);
    list->column += width;
}

static void print_knees(spi_terminal *terminal, const sp_profile *profile) {
    name_list list = start_list(terminal, "knees");
    for (size_t i = 0; i < profile->foot_count; i++) {
        if (profile->feet[i].knee) {
            list_name(&list, profile->feet[i].knee);
        }
    }
    spi_print(terminal, "%s", list.column ? "" : "none, as no foot hangs from two rigid bones");
}

static void print_rig(spi_terminal *terminal, const spi_calibration *calibration) {
    const sp_profile *profile = &calibration->figure;
    const char *origin =
        calibration->rig.named ? "found from the bones' names" : "found from the motion";
    spi_print(terminal, "%.5g units tall (taken as %.2f m), %c up; rig %s\n", profile->height,
              profile->height * profile->meters_per_unit, "XYZ"[profile->up_axis - SP_AXIS_X],
              calibration -> described ? "as the profile describes it" : origin);
    name_list list = start_list(terminal, "regions");
    for (size_t i = 0; i < profile->region_count; i++) {
        list_name(&list, profile->regions[i].name);
    }
    list = start_list(terminal, "feet");
    for (size_t i = 0; i < profile->foot_count; i++) {
        list_name(&list, profile->feet[i].name);
    }
    if (profile->foot_count > 0) {
        print_knees(terminal, profile);
    }
    spi_print(terminal, "%s\n", profile->foot_count ? "" : "none found, so no speed is measured");
}

static void add_row(spi_grid *grid, const spi_calibrated_clip *each, float height) {
    static const char *const FIELDS[] = {"walk_speed", "run_speed", "sprint_speed", "crouch_speed",
                                         ""};
    const spi_pace *pace = &each->pace;
    int decimals = height < 20 ? 3 : 1;
    spi_grid_add(grid, SPI_STYLE_BOLD, "%s", each->name);
    spi_grid_add(grid, SPI_STYLE_PLAIN, "%.2f", each->seconds);
    spi_grid_add(grid, SPI_STYLE_PLAIN, "%.*f", decimals, pace->ground_speed);
    spi_grid_add(grid, SPI_STYLE_PLAIN, "%.2f", pace->ground_speed / height);
    if (pace->slides || pace->ground_speed == 0) {
        spi_grid_add(grid, SPI_STYLE_YELLOW, "%s (%.*f)", pace->slides ? "slides" : "no steps",
                     decimals, pace->travel_speed);
    } else {
        spi_grid_add(grid, SPI_STYLE_PLAIN, "%s", pace->travel_speed > 0 ? "travels" : "in place");
    }
    spi_grid_add(grid, SPI_STYLE_PLAIN, "%s", FIELDS[each->gait]);
}

static bool goes_nowhere(const spi_calibrated_clip *each) {
    return each->pace.ground_speed == 0 && each->pace.travel_speed == 0;
}

/* Most clips of a pack go nowhere, and a row for each would bury the few that matter. */
static void print_stationary(spi_terminal *terminal, const spi_calibration *calibration,
                             size_t count) {
    spi_print(terminal, "\n%zu %s nowhere:", count, count == 1 ? "clip goes" : "clips go");
    name_list list = start_list(terminal, "speed 0");
    for (size_t i = 0; i < calibration->clip_count; i++) {
        if (goes_nowhere(&calibration->clips[i])) {
            list_name(&list, calibration->clips[i].name);
        }
    }
    spi_print(terminal, "\n");
}

static void add_hit_row(spi_grid *grid, const spi_calibrated_clip *each, size_t index) {
    const sp_hit *hit = &each->hits.items[index];
    spi_grid_add(grid, SPI_STYLE_BOLD, "%s", index == 0 ? each->name : "");
    spi_grid_add(grid, SPI_STYLE_PLAIN, "%s", hit->region);
    spi_grid_add(grid, SPI_STYLE_PLAIN, "%.3f", hit->open);
    spi_grid_add(grid, SPI_STYLE_PLAIN, "%.3f", hit->close);
    spi_grid_add(grid, SPI_STYLE_PLAIN, "%.2f", hit->strength);
    if (index == 0) {
        spi_grid_add(grid, each->hits.confidence < UNSURE ? SPI_STYLE_YELLOW : SPI_STYLE_PLAIN,
                     "%.0f%%", 100 * each->hits.confidence);
    } else {
        spi_grid_add(grid, SPI_STYLE_PLAIN, "%s", "");
    }
}

static void print_hits(spi_terminal *terminal, const spi_calibration *calibration) {
    static const spi_grid_column COLUMNS[] = {{"attack"},      {"region"},          {"open", true},
                                              {"close", true}, {"heights/s", true}, {"sure", true}};
    spi_grid grid = {COLUMNS, SPI_COUNT(COLUMNS)};
    for (size_t i = 0; i < calibration->clip_count; i++) {
        for (size_t hit = 0; hit < calibration->clips[i].hits.count; hit++) {
            add_hit_row(&grid, &calibration->clips[i], hit);
        }
    }
    if (spi_grid_row_count(&grid) > 0) {
        spi_print(terminal, "\nHits as found, in seconds from each clip's start:\n\n");
        spi_grid_print(&grid, terminal);
    } else {
        spi_print(terminal, "\nNo clip is an attack.\n");
    }
    spi_grid_free(&grid);
}

/* Of the clips that are no attack, only those that are worth a look. */
static void print_doubts(spi_terminal *terminal, const spi_calibration *calibration) {
    static const spi_grid_column COLUMNS[] = {{"marked as no attack"}, {"sure", true}};
    spi_grid grid = {COLUMNS, SPI_COUNT(COLUMNS)};
    for (size_t i = 0; i < calibration->clip_count; i++) {
        const spi_calibrated_clip *each = &calibration->clips[i];
        if (each->hits.count == 0 && each->hits.confidence < UNSURE) {
            spi_grid_add(&grid, SPI_STYLE_BOLD, "%s", each->name);
            spi_grid_add(&grid, SPI_STYLE_YELLOW, "%.0f%%", 100 * each->hits.confidence);
        }
    }
    if (spi_grid_row_count(&grid) > 0) {
        spi_print(terminal, "\n");
        spi_grid_print(&grid, terminal);
    }
    spi_grid_free(&grid);
}

static void print_strikes(spi_terminal *terminal, const spi_calibration *calibration) {
    spi_grid grid = spi_strike_grid();
    for (size_t i = 0; i < calibration->clip_count; i++) {
        const spi_calibrated_clip *each = &calibration->clips[i];
        for (size_t s = 0; s < each->strikes.count; s++) {
            spi_strike_grid_add(&grid, s == 0 ? each->name : "", &each->strikes.items[s]);
        }
    }
    bool any = spi_grid_row_count(&grid) > 0;
    char rule[256];
    (void)snprintf(rule, sizeof rule,
                   "%s Only attacks, throws, shots and spells have strikes. One is part of a hit, "
                   "or reaches %g height a second and %g%% of its clip's fastest.",
                   any ? "Strikes, in seconds from each clip's start." : "No clip strikes.",
                   SPI_WEAKEST_STRIKE, 100 * SPI_WEAKEST_STRIKE_SHARE);
    spi_print(terminal, "\n");
    spi_print_wrapped(terminal, 0, rule);
    if (any) {
        spi_print(terminal, "\n");
        spi_grid_print(&grid, terminal);
    }
    spi_grid_free(&grid);
}

void spi_print_calibration(spi_terminal *terminal, const spi_calibration *calibration) {
    static const spi_grid_column COLUMNS[] = {
        {"clip"}, {"seconds", true}, {"units/s", true}, {"heights/s", true}, {"root"}, {"gives"}};
    print_rig(terminal, calibration);
    spi_grid grid = {COLUMNS, SPI_COUNT(COLUMNS)};
    size_t stationary = 0;
    for (size_t i = 0; i < calibration->clip_count; i++) {
        if (goes_nowhere(&calibration->clips[i])) {
            stationary++;
        } else {
            add_row(&grid, &calibration->clips[i], calibration->figure.height);
        }
    }
    if (stationary < calibration->clip_count) {
        spi_print(terminal, "\n");
        spi_grid_print(&grid, terminal);
    }
    spi_grid_free(&grid);
    if (stationary > 0) {
        print_stationary(terminal, calibration, stationary);
    }
    print_hits(terminal, calibration);
    print_doubts(terminal, calibration);
    print_strikes(terminal, calibration);
}

void spi_note_omissions(spi_progress *progress, const spi_calibration *calibration) {
    static const char *const REASONS[] = {
        [SPI_NAME_IS_TAKEN] = "an earlier clip has that name; rename one of them",
        [SPI_NAME_IS_NO_CONTEXT] = "an action cannot have that name; rename it",
        [SPI_PROFILE_IS_FULL] = "a profile takes 1,024 actions; calibrate fewer clips",
    };
    _Static_assert(SPI_MAX_ACTIONS == 1024 && SPI_LONGEST_PASS == 600, "the notes name the limits");
    for (size_t i = 0; i < calibration->clip_count; i++) {
        const spi_calibrated_clip *each = &calibration->clips[i];
        if (each->seconds > SPI_LONGEST_PASS) {
            spi_progress_note(
                progress, "Left out all but the first ten minutes of \"%s\" in %s; split the clip",
                each->name, each->path);
        }
        if (REASONS[each->pinning] && spi_calibrated_clip_acts(each)) {
            spi_progress_note(progress, "Left out of the profile the %s of \"%s\" in %s: %s",
                              each->hits.count ? "hits" : "strikes", each->name, each->path,
                              REASONS[each->pinning]);
        }
    }
}

/* Takes both. Once either is NULL for want of memory, so is the result. */
static json_t *appended(json_t *array, json_t *item) {
    if (json_array_append_new(array, item) != 0) {
        json_decref(array);
        return NULL;
    }
    return array;
}

static json_t *strikes_json(const spi_clip_strikes *strikes) {
    json_t *list = json_array();
    for (size_t i = 0; i < strikes->count; i++) {
        const sp_strike *each = &strikes->items[i];
        list = appended(list, json_pack("{ss sf sf sf sf}", "region", each->region, "start",
                                        each->start, "peak", each->peak, "end", each->end,
                                        "strength", each->strength));
    }
    return list;
}

static json_t *hits_json(const spi_clip_hits *hits) {
    json_t *list = json_array();
    for (const sp_hit *each = hits->items; each < hits->items + hits->count; each++) {
        list = appended(list, json_pack("{ss sf sf sf}", "region", each->region, "open", each->open,
                                        "close", each->close, "strength", each->strength));
    }
    return list;
}

static json_t *footfalls_json(const spi_clip_footfalls *footfalls) {
    json_t *list = json_array();
    for (size_t i = 0; i < footfalls->count; i++) {
        const spi_clip_footfall *each = &footfalls->items[i];
        list =
            appended(list, json_pack("{ss sb sf sI ss? sf}", "foot", each->foot, "down", each->down,
                                     "time", each->time, "frame", (json_int_t)each->frame, "kind",
                                     spi_clip_footfall_kind(each), "strength", each->strength));
    }
    return list;
}

json_t *spi_path_json(const char *path) {
    char printable[PATH_MAX];
    (void)snprintf(printable, sizeof printable, "%s", path);
    spi_text_make_printable(printable);
    return json_string(printable);
}

static json_t *clip_json(const spi_calibrated_clip *each, const sp_profile *profile) {
    json_t *regions = json_array();
    for (size_t i = 0; i < profile->region_count; i++) {
        regions = appended(regions, json_string(profile->regions[i].name));
    }
    json_t *feet = json_array();
    for (size_t i = 0; i < profile->foot_count; i++) {
        feet = appended(feet, json_string(profile->feet[i].name));
    }
    return json_pack("{ss sf sf sf sf so so so so sf so so sb sf}", "clip", each->name, "seconds",
                     each->seconds, "height", profile->height, "ground_speed",
                     each->pace.ground_speed, "travel_speed", each->pace.travel_speed, "regions",
                     regions, "feet", feet, "strikes", strikes_json(&each->strikes), "footfalls",
                     footfalls_json(&each->footfalls), "frame_rate", each->footfalls.frame_rate,
                     "file", spi_path_json(each->path), "hits", hits_json(&each->hits), "no_attack",
                     each->hits.count == 0, "confidence", each->hits.confidence);
}

bool spi_print_calibration_json(spi_terminal *terminal, const spi_calibration *calibration,
                                spi_error *error) {
    json_t *clips = json_array();
    for (size_t i = 0; i < calibration->clip_count; i++) {
        clips = appended(clips, clip_json(&calibration->clips[i], &calibration->figure));
    }
    char *line = json_dumps(clips, JSON_COMPACT | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(6));
    json_decref(clips);
    if (!line) {
        return spi_fail(error, "there is no memory for the report");
    }
    spi_print(terminal, "%s\n", line);
    free(line);
    return true;
}
