#include "client/clips/fbx/span.h"

#include <math.h>

#include "client/clips/fbx/properties.h"

enum {
    MAX_KEY_TIMES = 1024 /* of a take; they are enough to show its rate */
};

/* Seconds. Keys that begin later than this after a take's start are on another clock, such as the
 * time of day. */
static const double longest_wait = 60;

static bool is_present(spi_fbx_range range) {
    return range.stop > range.start && isfinite(range.stop - range.start);
}

static bool goes_on(spi_fbx_extension how) {
    bool repeats =
        how.kind == SPI_FBX_REPEAT || how.kind == SPI_FBX_MIRROR || how.kind == SPI_FBX_ACCUMULATE;
    return how.kind == SPI_FBX_KEEP_SLOPE || (repeats && how.repetitions > 0);
}

static void survey_curve(const spi_fbx_curve *curve, spi_fbx_keyed *keyed) {
    if (!keyed->richest || curve->key_count > keyed->richest->key_count) {
        keyed->richest = curve;
    }
    if (curve->key_count > 1) {
        keyed->range.start = fmin(keyed->range.start, curve->keys[0].time);
        keyed->range.stop = fmax(keyed->range.stop, curve->keys[curve->key_count - 1].time);
        keyed->moves_before |= goes_on(curve->before);
        keyed->moves_after |= goes_on(curve->after);
    }
}

spi_fbx_keyed spi_fbx_survey_keys(const spi_fbx_stack *stack) {
    spi_fbx_keyed keyed = {.range = {INFINITY, -INFINITY}};
    for (size_t i = 0; i < stack->layer_count; i++) {
        const spi_fbx_layer *layer = &stack->layers[i];
        for (const spi_fbx_track *track = layer->tracks; track; track = track->next) {
            for (int axis = 0; axis < 3; axis++) {
                if (track->channels[axis].curve) {
                    survey_curve(track->channels[axis].curve, &keyed);
                }
            }
        }
        if (layer->tracks && layer->weight.curve) {
            survey_curve(layer->weight.curve, &keyed);
        }
    }
    return keyed;
}

static double seconds(const spi_fbx_reader *reader, const spi_fbx_record *record, const char *name,
                      double absent) {
    double ticks = spi_fbx_number(record, name, NAN);
    return isfinite(ticks) ? ticks / reader->ticks_per_second : absent;
}

static spi_fbx_range range_in(const spi_fbx_reader *reader, const spi_fbx_record *record,
                              spi_fbx_range absent) {
    spi_fbx_range local = {seconds(reader, record, "LocalStart", absent.start),
                           seconds(reader, record, "LocalStop", absent.stop)};
    spi_fbx_range reference = {seconds(reader, record, "ReferenceStart", 0),
                               seconds(reader, record, "ReferenceStop", 0)};
    return is_present(local) || !is_present(reference) ? local : reference;
}

/* From the list of takes that ends a file. */
static spi_fbx_range listed_range(const spi_fbx_reader *reader, spi_fbx_text name) {
    const spi_fbx_record *take = spi_fbx_children(spi_fbx_child(&reader->document.root, "Takes"));
    for (int i = 0; take && i <= SPI_SCENE_MAX_TAKES; i++, take = take->next) {
        spi_fbx_text listed = spi_fbx_text_at(take, 0);
        if (spi_fbx_is(take->name, "Take") && listed.size == name.size &&
            memcmp(listed.bytes, name.bytes, name.size) == 0) {
            const spi_fbx_record *times = spi_fbx_child(take, "LocalTime");
            return (spi_fbx_range){spi_fbx_real_at(times, 0, 0) / reader->ticks_per_second,
                                   spi_fbx_real_at(times, 1, 0) / reader->ticks_per_second};
        }
    }
    return (spi_fbx_range){0, 0};
}

spi_fbx_range spi_fbx_default_range(const spi_fbx_reader *reader) {
    return range_in(reader, spi_fbx_template(&reader->document, "AnimationStack"),
                    (spi_fbx_range){0, 0});
}

spi_fbx_range spi_fbx_declared_range(const spi_fbx_reader *reader, const spi_fbx_object *stack,
                                     spi_fbx_range by_default) {
    spi_fbx_range own = range_in(reader, stack->record, by_default);
    if (is_present(own)) {
        return own;
    }
    spi_fbx_range listed = listed_range(reader, spi_fbx_name(stack));
    return is_present(listed) ? listed : own;
}

/* Whether the range misses the keys, on a side where the curves go on without them. */
static bool lies_in_extension(spi_fbx_range declared, spi_fbx_keyed keyed) {
    return is_present(declared) && ((keyed.moves_before && declared.stop <= keyed.range.start) ||
                                    (keyed.moves_after && declared.start >= keyed.range.stop));
}

/* The declared range, unless it is absent or holds none of the motion. */
static spi_fbx_range played_range(spi_fbx_range declared, spi_fbx_range keys) {
    if (!is_present(keys)) {
        return is_present(declared) ? declared : (spi_fbx_range){declared.start, declared.start};
    }
    if (is_present(declared) && keys.start < declared.stop && keys.stop > declared.start) {
        return declared;
    }
    double wait = keys.start - declared.start;
    return (spi_fbx_range){wait >= 0 && wait <= longest_wait ? declared.start : keys.start,
                           keys.stop};
}

static bool list_key_times(spi_fbx_reader *reader, const spi_fbx_curve *curve, spi_fbx_range played,
                           spi_take *take) {
    size_t first = spi_fbx_key_at(curve, played.start);
    size_t count = spi_fbx_key_at(curve, played.stop) - first + 1;
    count = count < MAX_KEY_TIMES ? count : MAX_KEY_TIMES;
    double *times = spi_fbx_keep(reader, count, sizeof *times);
    for (size_t i = 0; times && i < count; i++) {
        double time = curve->keys[first + i].time - played.start;
        if (time >= 0 && time <= take->last) {
            times[take->key_time_count++] = time;
        }
    }
    take->key_times = times;
    return times != NULL;
}

bool spi_fbx_time_take(spi_fbx_reader *reader, spi_fbx_range declared, spi_fbx_keyed keyed,
                       spi_take *take, double *origin) {
    if (lies_in_extension(declared, keyed)) {
        keyed.range = declared;
    }
    spi_fbx_range played = played_range(declared, keyed.range);
    *origin = played.start;
    take->first = is_present(keyed.range) ? fmax(keyed.range.start - played.start, 0) : 0;
    take->last = played.stop - played.start;
    take->overrun =
        is_present(keyed.range) ? fmin(fmax(played.stop - keyed.range.stop, 0), take->last) : 0;
    return list_key_times(reader, keyed.richest, played, take);
}
