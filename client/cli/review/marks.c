#include "client/cli/review/marks.h"

#include <math.h>

#include "base/text.h"

/* In seconds. A time that is halfway between two frames then goes to the later, in a float too. */
static const double FLOAT_ERROR = 1e-5;

static spi_marks as_found(const spi_calibrated_clip *clip) {
    const spi_clip_hits *found = &clip->hits;
    return (spi_marks){clip, found->count > 0 ? SPI_ATTACK : SPI_NO_ATTACK, found->items,
                       found->count, found->confidence};
}

static spi_marks as_pinned(const spi_calibrated_clip *clip, const sp_pinned_action *action) {
    spi_ruling without_hits = action->flags & SP_PINNED_NO_ATTACK ? SPI_NO_ATTACK : SPI_UNDECIDED;
    return (spi_marks){clip, action->hit_count > 0 ? SPI_ATTACK : without_hits, action->hits,
                       action->hit_count, action->confidence};
}

static bool has_hit(const spi_marks *marks, const sp_hit *hit) {
    for (const sp_hit *each = marks->hits; each < marks->hits + marks->hit_count; each++) {
        if (each->open == hit->open && each->close == hit->close &&
            each->strength == hit->strength && spi_text_equal_caseless(each->region, hit->region)) {
            return true;
        }
    }
    return false;
}

static bool agree(const spi_marks *one, const spi_marks *other) {
    bool same = one->verdict == other->verdict && one->hit_count == other->hit_count;
    for (size_t i = 0; same && i < one->hit_count; i++) {
        same = has_hit(other, &one->hits[i]);
    }
    return same;
}

spi_marks spi_marks_of(const spi_calibrated_clip *clip, const spi_profile *profile) {
    spi_marks found = as_found(clip);
    const spi_action *action = spi_profile_find_action(profile, clip->name);
    if (clip->pinning == SPI_NAME_IS_TAKEN || (!action && clip->pinning != SPI_PINNED)) {
        found.left_out = true;
        return found;
    }
    spi_marks marks = action ? as_pinned(clip, &profile->spec.actions[action - profile->actions])
                             : (spi_marks){clip, SPI_UNDECIDED};
    marks.corrected = !agree(&marks, &found);
    return marks;
}

static double in_frames(const spi_marks *marks, double time) {
    const spi_clip_footfalls *clock = &marks->clip->footfalls;
    return (clock->trimmed + time + FLOAT_ERROR) * clock->frame_rate;
}

long spi_marks_frame(const spi_marks *marks, double time) {
    return lround(in_frames(marks, time));
}

double spi_marks_time(const spi_marks *marks, long frame) {
    const spi_clip_footfalls *clock = &marks->clip->footfalls;
    return fmax((double)frame / clock->frame_rate - clock->trimmed, 0);
}

spi_frames spi_marks_window(const spi_marks *marks, const sp_hit *hit) {
    spi_frames frames = {spi_marks_frame(marks, hit->open), spi_marks_frame(marks, hit->close)};
    if (frames.open == frames.close) {
        frames.open = (long)in_frames(marks, (hit->open + hit->close) / 2.0);
        frames.close = frames.open + 1;
    }
    return frames;
}
