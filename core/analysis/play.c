#include "core/analysis/play.h"

#include <string.h>

#include "core/model/number.h"

/* Seconds after a play's baseline in which a peak is only the motion that it began with. */
#define FIRST_READING 0.03
/* Seconds of the action that a peak may take to be reported. A play that ends sooner after one has
 * not shown that it is missing. */
#define SLOWEST_REPORT 0.2f

static void destroy(spi_play *play) {
    spi_buffer_free(&play->strikes);
    spi_buffer_free(&play->strokes);
    spi_release(play->strokes.allocator, play);
}

/* Of the play that it gives, only the buffers and the room are set. */
static spi_play *obtain(spi_play **spares, const spi_allocator *allocator, uint32_t region_count) {
    spi_play *play = *spares;
    if (play) {
        *spares = play->next_spare;
        if (play->region_room >= region_count) {
            return play;
        }
        destroy(play);
    }
    play = spi_allocate(allocator, sizeof *play + region_count * sizeof *play->stroke_starts);
    if (play) {
        play->strikes = play->strokes = (spi_buffer){.allocator = allocator};
        play->region_room = region_count;
    }
    return play;
}

spi_play *spi_play_borrow(spi_play **spares, const spi_allocator *allocator, uint32_t region_count,
                          spi_clock start, float blend_in) {
    spi_play *play = obtain(spares, allocator, region_count);
    if (!play) {
        return NULL;
    }
    *play = (spi_play){
        .clocks = {start},
        .clock_count = 1,
        .learns = true,
        .began_at = start.position,
        .blend_in = spi_narrow((double)blend_in * start.rate),
        .blend_out_start = SPI_LONGEST_ACTION,
        .strikes = play->strikes,
        .from_time = start.time + spi_max(blend_in, FIRST_READING),
        .until_time = INFINITY,
        .from = NAN,
        .strokes = play->strokes,
        .region_room = play->region_room,
    };
    memset(play->stroke_starts, 0, region_count * sizeof *play->stroke_starts);
    spi_buffer_clear(&play->strikes);
    spi_buffer_clear(&play->strokes);
    return play;
}

void spi_play_give_back(spi_play **spares, spi_play *play) {
    play->next_spare = *spares;
    *spares = play;
}

void spi_play_free_spares(spi_play **spares) {
    while (*spares) {
        spi_play *play = *spares;
        *spares = play->next_spare;
        destroy(play);
    }
}

float spi_play_position_at(const spi_play *play, double time) {
    const spi_clock *clock = play->clocks;
    while (clock->time > time && clock + 1 < play->clocks + play->clock_count) {
        clock++;
    }
    return spi_narrow(clock->position + (time - clock->time) * clock->rate);
}

void spi_play_change_rate(spi_play *play, spi_clock clock) {
    if (isnan(play->from) && clock.time >= play->from_time) {
        play->from = spi_play_position_at(play, play->from_time);
    }
    if (clock.time > play->clocks[0].time) {
        memmove(play->clocks + 1, play->clocks, sizeof play->clocks - sizeof clock);
        play->clock_count += play->clock_count < SPI_PLAY_CLOCKS;
    }
    play->clocks[0] = clock;
}

void spi_play_blend_out(spi_play *play, double now) {
    play->until_time = spi_min(play->until_time, now);
    play->blend_out_start = spi_minf(play->blend_out_start, spi_play_position_at(play, now));
}

void spi_play_begin_again(spi_play *play, double now) {
    spi_buffer_clear(&play->strokes);
    play->awaiting_end = 0;
    play->from_time = now;
    play->from = NAN;
}

static spi_seen_stroke *strokes_of(const spi_play *play, size_t *count) {
    *count = play->strokes.size / sizeof(spi_seen_stroke);
    return (spi_seen_stroke *)play->strokes.bytes;
}

/* A region keeps its fastest strokes, in the order in which they came. */
static bool add_stroke(spi_play *play, spi_seen_stroke added) {
    size_t count = 0;
    spi_seen_stroke *strokes = strokes_of(play, &count);
    size_t own = 0;
    spi_seen_stroke *weakest = NULL;
    for (size_t i = 0; i < count; i++) {
        if (strokes[i].region == added.region) {
            own++;
            weakest = !weakest || strokes[i].strength < weakest->strength ? &strokes[i] : weakest;
        }
    }
    if (own == SPI_MAX_STRIKES && weakest) {
        /* Equal strokes, as of a loop, must not push out those of the first seconds. */
        if (added.strength <= 1.1f * weakest->strength) {
            return false;
        }
        memmove(weakest, weakest + 1, (size_t)(strokes + count - 1 - weakest) * sizeof added);
        play->strokes.size -= sizeof added;
    }
    return spi_buffer_append(&play->strokes, &added, sizeof added);
}

static void end_stroke(spi_play *play, uint32_t region, float position) {
    size_t count = 0;
    spi_seen_stroke *strokes = strokes_of(play, &count);
    while (play->awaiting_end >> region & 1 && count-- > 0) {
        if (strokes[count].region == region) {
            strokes[count].end = spi_maxf(position, strokes[count].peak);
            play->awaiting_end &= ~(1U << region);
        }
    }
}

void spi_play_lose_sight(spi_play *play, double now, float rate) {
    play->out_of_sight = true;
    play->until_time = spi_min(play->until_time, now - SLOWEST_REPORT / rate);
}

void spi_play_note(spi_play *play, uint32_t region, const spi_marks *marks, float gain) {
    if (play->out_of_sight) {
        return;
    }
    for (const spi_mark *mark = marks->items; mark < marks->items + marks->count; mark++) {
        float position = spi_play_position_at(play, mark->time);
        bool own = mark->time >= play->from_time && mark->time < play->until_time;
        if (mark->stage == SP_STAGE_ACCELERATE || mark->stage == SP_STAGE_BRAKE) {
            end_stroke(play, region, position);
            play->stroke_starts[region] = own ? position : NAN;
        } else if (mark->stage == SP_STAGE_PEAK && own) {
            float start = play->stroke_starts[region];
            spi_seen_stroke stroke = {start > position ? position : start, position, NAN,
                                      spi_narrow((double)mark->speed / gain), (uint8_t)region};
            bool kept =
                position < SPI_LONGEST_ACTION && stroke.strength > 0 && add_stroke(play, stroke);
            play->awaiting_end |= (spi_region_set)kept << region;
        }
    }
}

spi_seen_play spi_play_seen(const spi_play *play, spi_region_set regions, double now) {
    spi_seen_play seen = {regions};
    seen.strokes = strokes_of(play, &seen.stroke_count);
    /* A stroke that peaks just after the start is not told from one that had peaked before. */
    seen.from = (isnan(play->from) ? spi_play_position_at(play, play->from_time) : play->from) +
                (float)FIRST_READING;
    seen.to =
        spi_minf(spi_play_position_at(play, now) - SLOWEST_REPORT,
                 spi_play_position_at(play, spi_min(play->until_time, now)) - (float)FIRST_READING);
    return seen;
}
