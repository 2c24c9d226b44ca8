#include "client/cli/run/run.h"

#include <math.h>
#include <string.h>

#include "client/cli/run/hits.h"

const char *spi_run_intern(spi_run *run, const char *text) {
    char *name = spi_table_find(&run->names, spi_name_key(text));
    if (name) {
        return name;
    }
    name = spi_copy_text(NULL, text);
    if (name && !spi_table_put(&run->names, spi_name_key(name), name)) {
        spi_release(NULL, name);
        return NULL;
    }
    return name;
}

static spi_run_region *region_named(spi_run *run, const char *text) {
    const char *name = spi_run_intern(run, text);
    for (size_t i = 0; i < run->region_count; i++) {
        if (run->regions[i].name == name) {
            return &run->regions[i];
        }
    }
    if (!name || run->region_count == SPI_MAX_REGIONS) {
        return NULL;
    }
    run->regions[run->region_count].name = name;
    return &run->regions[run->region_count++];
}

bool spi_run_add_region(spi_run *run, const char *name) {
    return region_named(run, name) != NULL;
}

static spi_run_foot *foot_named(spi_run *run, const char *text) {
    const char *name = spi_run_intern(run, text);
    size_t index = 0;
    while (index < run->foot_count && run->feet[index].name != name) {
        index++;
    }
    if (!name || index == SPI_MAX_FEET) {
        return NULL;
    }
    run->foot_count += index == run->foot_count;
    run->feet[index].name = name;
    return &run->feet[index];
}

bool spi_run_add_foot(spi_run *run, const char *name) {
    return foot_named(run, name) != NULL;
}

static bool add_footfall(spi_run *run, const sp_footfall *footfall) {
    spi_run_foot *foot = foot_named(run, footfall->foot);
    if (!foot) {
        return false;
    }
    size_t count = foot->stances.size / sizeof(spi_run_stance);
    spi_run_stance *last = count ? (spi_run_stance *)foot->stances.bytes + count - 1 : NULL;
    if (last && last->end == INFINITY) {
        last->end = fmax(footfall->time, last->start);
    }
    spi_run_stance stance = {-INFINITY, footfall->time};
    if (footfall->down) {
        stance =
            (spi_run_stance){last ? fmax(footfall->time, last->end) : footfall->time, INFINITY};
    }
    return (last && !footfall->down) || spi_buffer_append(&foot->stances, &stance, sizeof stance);
}

static void add_foot_offset(spi_run *run, const sp_foot_offset *told) {
    float length = hypotf(hypotf(told->offset[0], told->offset[1]), told->offset[2]);
    if (told->planted) {
        run->plants_feet = true;
        run->largest_offset = fmaxf(run->largest_offset, length * run->meters_per_unit);
    }
}

static bool add_mark(spi_run *run, const char *region_name, spi_run_mark mark) {
    spi_run_region *region = region_named(run, region_name);
    mark.context = spi_run_intern(run, mark.context);
    if (!region || !mark.context) {
        return false;
    }
    size_t count = 0;
    const spi_run_mark *marks = spi_run_marks(region, &count);
    if (count > 0) {
        /* Searches rely on the order, whatever a server sends. */
        mark.time = fmax(mark.time, marks[count - 1].time);
    }
    return spi_buffer_append(&region->marks, &mark, sizeof mark);
}

/* Flags the peak of the open cycle that is nearest to `time`. */
static void flag_main_stroke(spi_run_region *region, double time) {
    spi_run_mark *marks = (spi_run_mark *)region->marks.bytes;
    spi_run_mark *nearest = NULL;
    for (size_t i = region->marks.size / sizeof *marks;
         i-- > 0 && marks[i].stage != SPI_STAGE_REST;) {
        if (marks[i].stage == SP_STAGE_PEAK &&
            (!nearest || fabs(marks[i].time - time) < fabs(nearest->time - time))) {
            nearest = &marks[i];
        }
    }
    if (nearest) {
        nearest->main_stroke = true;
    }
}

static bool add_cycle_end(spi_run *run, const sp_cycle_end *end) {
    spi_run_region *region = region_named(run, end->region);
    if (region && end->main_stroke > 0) {
        flag_main_stroke(region, end->main_peak_time);
    }
    spi_run_mark mark = {.time = end->time, .reason = end->reason, .context = end->context};
    return add_mark(run, end->region, mark);
}

/* The latest forecast of the same strike as `notice`, or NULL. */
static spi_run_forecast *latest_like(spi_run_region *region, const spi_run_forecast *notice) {
    spi_run_forecast *all = (spi_run_forecast *)region->forecasts.bytes;
    for (size_t i = region->forecasts.size / sizeof *all; i-- > 0;) {
        if (all[i].context == notice->context && all[i].montage == notice->montage &&
            all[i].strike == notice->strike) {
            return &all[i];
        }
    }
    return NULL;
}

static bool add_forecast(spi_run *run, const sp_forecast *told) {
    spi_run_region *region = region_named(run, told->region);
    spi_run_forecast forecast = {.start = told->stroke_start,
                                 .peak = told->peak_time,
                                 .end = told->stroke_end,
                                 .strength = told->strength,
                                 .spread = told->spread,
                                 .context = spi_run_intern(run, told->context),
                                 .montage = told->montage,
                                 .strike = told->strike};
    if (!region || !forecast.context) {
        return false;
    }
    spi_run_forecast *earlier = latest_like(region, &forecast);
    if (told->withdrawn) {
        if (earlier) {
            earlier->withdrawn = true;
        }
        return true;
    }
    /* Plays may share a montage's id, but an earlier play or lap has no strike still to come. */
    if (earlier && earlier->peak > run->last_time) {
        earlier->replaced = true;
    }
    return spi_buffer_append(&region->forecasts, &forecast, sizeof forecast);
}

static bool add_response(spi_run *run, const sp_response *response) {
    spi_run_mark mark = {.time = response->time,
                         .detected_at = response->detected_at,
                         .stage = (sp_stage)response->stage,
                         .speed = response->speed * run->meters_per_unit,
                         .strength = response->strength,
                         .context = response->context};
    return add_mark(run, response->region, mark);
}

bool spi_run_add_event(spi_run *run, const sp_event *event) {
    switch (event->kind) {
    case SP_EVENT_HIT_WINDOW:
        return spi_run_add_hit_window(run, &event->hit_window);
    case SP_EVENT_FOOTFALL:
        return add_footfall(run, &event->footfall);
    case SP_EVENT_FOOT_OFFSET:
        add_foot_offset(run, &event->foot_offset);
        return true;
    case SP_EVENT_RESPONSE:
        return event->response.stage > SP_STAGE_SETTLE || add_response(run, &event->response);
    case SP_EVENT_CYCLE_END:
        return add_cycle_end(run, &event->cycle_end);
    case SP_EVENT_FORECAST:
        return add_forecast(run, &event->forecast);
    default:
        return true;
    }
}

bool spi_run_add_speed(spi_run *run, const char *region_name, spi_run_speed speed) {
    spi_run_region *region = region_named(run, region_name);
    return region && spi_buffer_append(&region->speeds, &speed, sizeof speed);
}

bool spi_run_add_rate(spi_run *run, const spi_run_rate *rate) {
    return spi_buffer_append(&run->rates, rate, sizeof *rate);
}

const spi_run_mark *spi_run_marks(const spi_run_region *region, size_t *count) {
    *count = region->marks.size / sizeof(spi_run_mark);
    return (const spi_run_mark *)region->marks.bytes;
}

const spi_run_speed *spi_run_speeds(const spi_run_region *region, size_t *count) {
    *count = region->speeds.size / sizeof(spi_run_speed);
    return (const spi_run_speed *)region->speeds.bytes;
}

const spi_run_forecast *spi_run_forecasts(const spi_run_region *region, size_t *count) {
    *count = region->forecasts.size / sizeof(spi_run_forecast);
    return (const spi_run_forecast *)region->forecasts.bytes;
}

const spi_run_stance *spi_run_stances(const spi_run_foot *foot, size_t *count) {
    *count = foot->stances.size / sizeof(spi_run_stance);
    return (const spi_run_stance *)foot->stances.bytes;
}

const spi_run_rate *spi_run_rates(const spi_run *run, size_t *count) {
    *count = run->rates.size / sizeof(spi_run_rate);
    return (const spi_run_rate *)run->rates.bytes;
}

/* Each item starts with its time. */
static size_t count_before(const spi_buffer *items, size_t item_size, double time) {
    size_t low = 0;
    size_t high = items->size / item_size;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (*(const double *)(items->bytes + middle * item_size) < time) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

size_t spi_run_marks_before(const spi_run_region *region, double time) {
    return count_before(&region->marks, sizeof(spi_run_mark), time);
}

size_t spi_run_speeds_before(const spi_run_region *region, double time) {
    return count_before(&region->speeds, sizeof(spi_run_speed), time);
}

float spi_run_top_strength(const spi_run_region *region, double start, double end) {
    size_t count = 0;
    const spi_run_speed *speeds = spi_run_speeds(region, &count);
    if (count == 0) {
        return 0;
    }
    size_t next = spi_run_speeds_before(region, start);
    if (next == count || speeds[next].time >= end) {
        bool earlier_is_nearer =
            next == count || (next > 0 && start - speeds[next - 1].time < speeds[next].time - end);
        return speeds[next - earlier_is_nearer].strength;
    }
    float top = 0;
    for (; next < count && speeds[next].time < end; next++) {
        top = fmaxf(top, speeds[next].strength);
    }
    return top;
}

bool spi_run_is_planted(const spi_run_foot *foot, double time) {
    size_t count = 0;
    const spi_run_stance *stances = spi_run_stances(foot, &count);
    size_t begun = count_before(&foot->stances, sizeof *stances, time);
    return begun > 0 && time <= stances[begun - 1].end;
}

const spi_run_rate *spi_run_rate_at(const spi_run *run, double time) {
    size_t count = 0;
    const spi_run_rate *rates = spi_run_rates(run, &count);
    size_t index = count_before(&run->rates, sizeof *rates, time);
    return index < count ? &rates[index] : NULL;
}

/* Inserts into a sorted list, whose weakest may drop out, and returns the new count. */
static size_t rank(spi_run_stroke stroke, spi_run_stroke *strokes, size_t count, size_t capacity) {
    size_t place = count;
    while (place > 0 && strokes[place - 1].peak->strength < stroke.peak->strength) {
        place--;
    }
    if (place == capacity) {
        return count;
    }
    count += count < capacity;
    memmove(&strokes[place + 1], &strokes[place], (count - 1 - place) * sizeof stroke);
    strokes[place] = stroke;
    return count;
}

size_t spi_run_strongest(const spi_run *run, spi_run_stroke *strokes, size_t capacity) {
    size_t found = 0;
    for (size_t r = 0; r < run->region_count; r++) {
        size_t count = 0;
        const spi_run_mark *marks = spi_run_marks(&run->regions[r], &count);
        for (size_t i = 0; i < count; i++) {
            if (marks[i].stage == SP_STAGE_PEAK) {
                found =
                    rank((spi_run_stroke){&run->regions[r], &marks[i]}, strokes, found, capacity);
            }
        }
    }
    return found;
}

void spi_run_free(spi_run *run) {
    for (size_t i = 0; i < run->region_count; i++) {
        spi_buffer_free(&run->regions[i].marks);
        spi_buffer_free(&run->regions[i].speeds);
        spi_buffer_free(&run->regions[i].forecasts);
    }
    for (size_t i = 0; i < run->foot_count; i++) {
        spi_buffer_free(&run->feet[i].stances);
    }
    spi_buffer_free(&run->hits);
    spi_buffer_free(&run->rates);
    size_t cursor = 0;
    for (void *name = NULL; (name = spi_table_next(&run->names, &cursor));) {
        spi_release(NULL, name);
    }
    spi_table_free(&run->names);
    *run = (spi_run){0};
}
