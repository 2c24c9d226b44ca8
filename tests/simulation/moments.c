#include "tests/simulation/moments.h"

#include <math.h>
#include <string.h>

#include "tests/simulation/verdict.h"

typedef struct moment {
    double time; /* NaN if the event is of another kind */
    const char *part;
    uint64_t detail;
} moment;

typedef struct moment_kind {
    moment (*of)(const sp_event *event);
    int recovery_frames;  /* that a new world needs before it finds them as the old one would */
    int detection_frames; /* that it may take to see one */
    double tolerance;     /* seconds */
} moment_kind;

static moment peak_of(const sp_event *event) {
    const sp_response *response = &event->response;
    return event->kind == SP_EVENT_RESPONSE && response->stage == SP_STAGE_PEAK
               ? (moment){response->time, response->region, response->montage}
               : (moment){NAN, ""};
}

static moment footfall_of(const sp_event *event) {
    const sp_footfall *footfall = &event->footfall;
    return event->kind == SP_EVENT_FOOTFALL
               ? (moment){footfall->time, footfall->foot, footfall->down}
               : (moment){NAN, ""};
}

static moment hit_of(const sp_event *event) {
    const sp_hit_window *hit = &event->hit_window;
    return event->kind == SP_EVENT_HIT_WINDOW ? (moment){hit->time, hit->region, hit->open}
                                              : (moment){NAN, ""};
}

static size_t count_like(const sim_game *game, const moment_kind *kind, const sp_event *event) {
    moment wanted = kind->of(event);
    size_t count = 0;
    for (const sim_entry *entry = game_log_begin(game); entry < game_log_end(game); entry++) {
        if (entry->event.kind == event->kind && entry->event.character == event->character) {
            moment other = kind->of(&entry->event);
            count += fabs(other.time - wanted.time) < kind->tolerance &&
                     other.detail == wanted.detail && strcmp(other.part, wanted.part) == 0;
        }
    }
    return count;
}

static void expect_each_in(const sim_game *other, const char *name, const sim_game *source,
                           const sim_seams *seams, const moment_kind *kind) {
    for (const sim_entry *entry = game_log_begin(source); entry < game_log_end(source); entry++) {
        double time = kind->of(&entry->event).time;
        if (!isnan(time)) {
            size_t count = count_like(other, kind, &entry->event);
            expect(count == 1 || (count == 0 &&
                                  seams_are_near(seams, entry->event.character, time,
                                                 kind->recovery_frames, kind->detection_frames)),
                   "[%s] is %zu times in the %s run", entry->text, count, name);
        }
    }
}

static void expect_the_same(const sim_game *game, const sim_game *calm, moment_kind kind) {
    expect_each_in(game, "troubled", calm, &game->seams, &kind);
    expect_each_in(calm, "calm", game, &game->seams, &kind);
}

void expect_the_same_peaks(const sim_game *game, const sim_game *calm) {
    expect_the_same(game, calm, (moment_kind){peak_of, 6, 3, 1e-3});
}

void expect_the_same_footfalls(const sim_game *game, const sim_game *calm) {
    expect_the_same(game, calm, (moment_kind){footfall_of, 20, 10, 1.0 / FRAME_RATE});
}

void expect_the_same_hits(const sim_game *game, const sim_game *calm) {
    expect_the_same(game, calm, (moment_kind){hit_of, .tolerance = 1.5 / FRAME_RATE});
}
