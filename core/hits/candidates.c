#include "core/hits/candidates.h"

#include "core/hits/grip.h"
#include "core/hits/power.h"

static const float LONGEST_HOLD = 0.35f; /* seconds between a blow and what only serves it */
static const float OPPOSED = -0.2f;      /* the cosine between two strokes that undo each other */
/* Of a blow's power, under which a stroke that opposes it only serves it. */
static const float SERVING_SHARE = 0.7f;
/* A wind-up goes less far forward. Where there is no front, it is shorter or else slower. */
static const float SURE_REACH = 0.25f; /* heights */
static const float SURE_SPEED = 2;     /* heights a second */
static const float SLIGHTEST = 0.04f;  /* heights; a shorter stroke is a tremor */

static void offer(spi_candidates *self, const spi_stroke *stroke) {
    uint32_t place = self->count;
    self->count += self->count < SPI_MAX_CANDIDATES;
    for (; place > 0 && self->items[place - 1].power < stroke->power; place--) {
        if (place < SPI_MAX_CANDIDATES) {
            self->items[place] = self->items[place - 1];
        }
    }
    if (place < SPI_MAX_CANDIDATES) {
        self->items[place] = *stroke;
    }
}

/* Either may be a zeroed stroke, which stands for none. */
static bool opposes(const spi_stroke *earlier, const spi_stroke *later) {
    return spi_dot(earlier->chord, later->chord) < OPPOSED;
}

static bool follows_at_once(const spi_stroke *earlier, const spi_stroke *later,
                            const spi_figure *figure) {
    return opposes(earlier, later) &&
           ((float)later->open - (float)earlier->close) * figure->step < LONGEST_HOLD;
}

static bool only_serves(const spi_stroke *before, const spi_stroke *it, const spi_stroke *after,
                        const spi_figure *figure) {
    bool winds_up = follows_at_once(it, after, figure) && it->power < SERVING_SHARE * after->power;
    bool recovers =
        follows_at_once(before, it, figure) && it->power < SERVING_SHARE * before->power;
    return !it->spins && (winds_up || recovers);
}

/* Part of a play may lack the blow beside which a wind-up or a recovery would look weak. So a
 * stroke must show that it is neither: by a wind-up or a recovery of its own, or by its reach. */
static bool is_borne_out(const spi_stroke *before, const spi_stroke *it, const spi_stroke *after,
                         const spi_figure *figure) {
    const spi_trace *trace = figure->trace;
    if (!trace->cut_short && !trace->joined_late) {
        return true;
    }
    bool wound_up = opposes(before, it) && before->speed < it->speed;
    bool recovered = opposes(it, after) && after->is_over && after->speed < it->speed;
    bool reaches = figure->has_front ? it->advance >= SURE_REACH
                                     : it->length >= SURE_REACH && it->speed >= SURE_SPEED;
    if (trace->cut_short && !it->is_over) {
        return false;
    }
    if (!trace->joined_late || it->spins) {
        return wound_up || recovered || reaches || it->spins;
    }
    /* Where the action began is not known then, so a recovery cannot be told by going there. */
    bool advances = !figure->has_front || it->advance >= SLIGHTEST;
    return advances && (recovered || (wound_up && trace->cut_short));
}

typedef struct reader {
    const spi_course *course;
    spi_clues clues;
    size_t sample;
    /* Of the last two strokes. A recovery follows its blow, or the rebound from that; a stroke that
     * comes later may be a combo's next blow. */
    float speeds[2];
} reader;

/* Returns a zeroed stroke when there are no more. */
static spi_stroke next_stroke(reader *self) {
    const spi_figure *figure = self->course->figure;
    while (self->sample + 1 < figure->count) {
        spi_stroke stroke = spi_stroke_read(self->course, self->sample);
        self->sample = stroke.last;
        if (stroke.length >= SLIGHTEST) {
            stroke.power = spi_stroke_power(&stroke, figure, self->clues,
                                            spi_maxf(self->speeds[0], self->speeds[1]));
            self->speeds[0] = self->speeds[1];
            self->speeds[1] = stroke.speed;
            return stroke;
        }
    }
    return (spi_stroke){0};
}

static void gather_from(spi_candidates *self, const spi_course *course, spi_clues clues) {
    const spi_figure *figure = course->figure;
    reader strokes = {course, clues};
    spi_stroke before = {0};
    for (spi_stroke it = next_stroke(&strokes); it.striker;) {
        spi_stroke after = next_stroke(&strokes);
        if (it.power > 0 && !only_serves(&before, &it, &after, figure) &&
            is_borne_out(&before, &it, &after, figure)) {
            if (!clues.paired) {
                spi_stroke_find_grip(&it, figure);
            }
            offer(self, &it);
        }
        before = it;
        it = after;
    }
}

void spi_candidates_gather(spi_candidates *candidates, const spi_figure *figure, spi_clues clues) {
    const spi_anatomy *anatomy = &figure->anatomy;
    candidates->count = 0;
    for (const spi_striker *it = anatomy->strikers; it < anatomy->strikers + anatomy->count; it++) {
        if (figure->trace->regions >> it->region & 1) {
            spi_course course = spi_course_follow(figure, it, clues);
            gather_from(candidates, &course, clues);
        }
    }
}
