#include "tests/simulation/seams.h"

#include <math.h>

#include "client/sdk/client.h"

static void mark_all(sim_seams *seams, int frame) {
    for (size_t character = 0; character < MAX_CHARACTERS; character++) {
        seams->at[character][frame] = true;
    }
}

static int first_frame_after(const sim_seams *seams, uint64_t tick) {
    int frame = 0;
    while (seams->sent_by[frame] <= tick) {
        frame++;
    }
    return frame;
}

static void follow_overflow(sim_seams *seams, const sp_client *client, int frame) {
    for (uint64_t id = 0; id < MAX_CHARACTERS; id++) {
        const spi_character *character = spi_table_find(&client->characters, spi_id_key(id));
        bool overflows = character && spi_character_overflows(client, character);
        if (character && seams->overflows[id] && !overflows) {
            seams->at[id][frame + 1] = true;
            seams->admissions += seams->rebuilds == client->rebuilds;
        }
        seams->overflows[id] = overflows;
    }
}

void seams_follow(sim_seams *seams, const sp_client *client, int frame, const sp_state *before,
                  const sp_state *now) {
    if (frame + 1 >= MAX_FRAMES) {
        return;
    }
    seams->sent_by[frame] = now->ticks_sent;
    seams->sent_by[frame + 1] = UINT64_MAX;
    if (now->connection == SP_CONNECTION_CUT_OFF && before->connection != SP_CONNECTION_CUT_OFF) {
        uint64_t lost = before->ticks_sent - before->ticks_in_flight - before->ticks_answered;
        mark_all(seams, first_frame_after(seams, lost + now->ticks_answered));
    } else if (client->rebuilds != seams->rebuilds) {
        mark_all(seams, frame + 1);
    }
    if (now->poses_dropped != before->poses_dropped) {
        for (int back = 0; back <= (int)before->ticks_in_flight && back <= frame; back++) {
            mark_all(seams, frame - back);
        }
    }
    follow_overflow(seams, client, frame);
    seams->rebuilds = client->rebuilds;
}

bool seams_are_near(const sim_seams *seams, uint64_t character, double time, int before,
                    int after) {
    long at = lround(time * FRAME_RATE);
    for (long frame = at - before; frame <= at + after; frame++) {
        if (frame >= 0 && frame < MAX_FRAMES && seams->at[character][frame]) {
            return true;
        }
    }
    return false;
}
