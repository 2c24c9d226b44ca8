#include "tests/simulation/feet.h"

#include <math.h>
#include <string.h>

#include "tests/simulation/verdict.h"

#define LONGEST_OFFSET 25.0f /* centimetres, of a stride of 140 */

void expect_alternating_footfalls(const sim_game *game) {
    const sp_footfall *latest[2] = {0};
    for (const sim_entry *entry = game_log_begin(game); entry < game_log_end(game); entry++) {
        if (entry->event.kind != SP_EVENT_FOOTFALL) {
            continue;
        }
        const sp_footfall *footfall = &entry->event.footfall;
        const sp_footfall **last = &latest[strcmp(footfall->foot, "left") == 0];
        if (*last) {
            int frames = (int)lround((footfall->detected_at - (*last)->detected_at) * FRAME_RATE);
            expect(footfall->time > (*last)->time, "[%s] follows a later one", entry->text);
            expect(footfall->down != (*last)->down ||
                       seams_are_near(&game->seams, STRIDER, footfall->detected_at, frames, 0),
                   "[%s] follows its like", entry->text);
        }
        *last = footfall;
    }
}

static bool is_sane(const sp_foot_offset *foot) {
    float length = hypotf(hypotf(foot->offset[0], foot->offset[1]), foot->offset[2]);
    return length <= LONGEST_OFFSET && foot->turn[0] == 0 && foot->turn[1] == 0 &&
           fabsf(hypotf(foot->turn[2], foot->turn[3]) - 1) < 1e-4f;
}

void expect_an_offset_for_each_pose(const sim_game *game) {
    bool may_skip = heap_failed(&game->heap);
    long due[2] = {0};
    for (const sim_entry *entry = game_log_begin(game); entry < game_log_end(game); entry++) {
        if (entry->event.kind == SP_EVENT_FOOT_OFFSET) {
            const sp_foot_offset *foot = &entry->event.foot_offset;
            expect(foot->index < 2 && is_sane(foot), "[%s] is not sane", entry->text);
            long frame = lround(foot->time * FRAME_RATE);
            expect(frame == due[foot->index] || (may_skip && frame > due[foot->index]),
                   "[%s] is of frame %ld, not %ld", entry->text, frame, due[foot->index]);
            due[foot->index] = frame + 1;
        }
    }
    expect(due[0] == due[1] && due[0] == game->script.frames, "the offsets end before frame %ld",
           due[0]);
}

double longest_wait(const sim_game *game) {
    long longest = 0;
    for (const sim_entry *entry = game_log_begin(game); entry < game_log_end(game); entry++) {
        if (entry->event.kind == SP_EVENT_FOOT_OFFSET) {
            long wait = entry->frame - lround(entry->event.foot_offset.time * FRAME_RATE);
            longest = wait > longest ? wait : longest;
        }
    }
    return (double)longest / FRAME_RATE;
}
