#include "client/godot/extension/plays.h"

/* Seconds of a clip. A shorter seek is a correction, as netcode makes: the play waits or hurries,
 * and no hit is lost or comes twice. */
#define LEAST_SEEK 0.1
#define SAME_TIME 1e-4
#define SHORTEST_LAP 0.05

typedef struct frame {
    sp_client *client;
    uint64_t character;
    double seconds;
    bool ended;  /* a play has run to its end */
    bool jumped; /* the pose has */
} frame;

static void move(frame *now, spi_gd_play *play, double by) {
    if (fabs(by - play->rate * now->seconds) > SAME_TIME / 10) {
        play->rate = (float)(by / now->seconds);
        if (play->montage) {
            sp_set_montage_rate(now->client, now->character, play->montage, play->rate);
        }
    }
    play->behind = 0;
    play->shown = play->clip;
    play->from = play->position;
    play->to = play->position + play->rate * now->seconds;
    play->position = play->loops ? fmod(play->to, play->end) : play->to;
}

static void interrupt(frame *now, spi_gd_play *play) {
    if (play->montage) {
        sp_interrupt_montage(now->client, now->character, play->montage);
    }
    play->cut_short = play->clip;
    play->clip = NULL;
}

/* It overshoots a little, so that a hit that lasts to the very end closes by itself. */
static void end(frame *now, spi_gd_play *play, double by) {
    double left = play->end - play->position;
    if (play->loops) {
        by = fmin(by, left - SAME_TIME);
    } else if (by > left - SAME_TIME) {
        by = fmax(left + 10 * SAME_TIME, play->rate * now->seconds);
    }
    move(now, play, fmax(by, 0));
    if (play->montage) {
        sp_end_montage(now->client, now->character, play->montage);
        now->ended = true;
    }
    play->cut_short = NULL;
    play->clip = NULL;
}

/* Its playhead has gone on to something else. A queue or a script does that in the very frame in
 * which a clip ends, so the end itself may never show. */
static void lose(frame *now, spi_gd_play *play) {
    double left = play->end - play->position;
    if (!play->loops && left < play->rate * now->seconds + SAME_TIME) {
        end(now, play, left);
    } else if (play->leaving) {
        end(now, play, 0);
    } else {
        interrupt(now, play);
    }
}

/* The game no longer wants it. It is cut short, unless its fade lasts to its end. */
static void fade_out(frame *now, spi_gd_play *play, const spi_gd_playhead *head, double moved) {
    double left = play->end - play->position - moved;
    bool lasts = head->fade > 0 && left <= head->fade * fmax(play->rate, 1) + SAME_TIME;
    if (left < SAME_TIME || (play->leaving && head->fade == 0)) {
        end(now, play, moved);
    } else if (play->leaving || lasts) {
        if (play->montage && !play->leaving) {
            sp_blend_out_montage(now->client, now->character, play->montage);
        }
        play->leaving = true;
        move(now, play, moved);
    } else {
        interrupt(now, play);
    }
}

static void advance(frame *now, spi_gd_play *play, const spi_gd_playhead *head) {
    if (head->clip != play->clip || head->loops != play->loops) {
        lose(now, play);
        return;
    }
    double moved = head->position - play->position;
    if (play->loops) {
        moved += play->end * round((head->step - moved) / play->end);
    }
    bool restarted = moved < -SAME_TIME && head->position < SAME_TIME;
    bool skipped = moved - play->behind > fmax(head->step, play->rate * now->seconds) + LEAST_SEEK;
    play->end = head->end;
    if (restarted || moved < -LEAST_SEEK) {
        lose(now, play);
        now->jumped = true;
    } else if (skipped || head->step < 0) {
        interrupt(now, play);
        now->jumped = skipped;
    } else if (!head->current) {
        fade_out(now, play, head, fmax(moved, 0));
    } else if (!play->loops && head->position > head->end - SAME_TIME) {
        end(now, play, moved);
    } else {
        play->leaving = false;
        move(now, play, fmax(moved, 0));
    }
}

/* A layer that neither hits nor strikes must not take the body from what plays below it. */
static bool is_of_use(const spi_gd_playhead *head) {
    const spi_gd_clip *clip = head->clip;
    bool acts = clip->region_count > 0;
    if (head->loops) {
        return acts && head->end >= SHORTEST_LAP;
    }
    return acts || !clip->calibrated || (!head->layered && clip->ground_speed == 0);
}

static bool may_start(const spi_gd_playhead *head) {
    return head->clip && head->current && head->step > 0 &&
           head->end - (head->loops ? 0 : head->position) > SAME_TIME;
}

/* A clip may first be seen a step into it, and a hit in that step must not be skipped. */
static double first_position(const spi_gd_playhead *head) {
    bool fresh = head->clip->attacks && head->position < head->step + SAME_TIME;
    return fresh ? fmin(head->position, head->clip->first_hit) : head->position;
}

/* A play that goes on past where it was cut short keeps its id, so that its hitbox knows whom it
 * has hit. */
static void start(frame *now, spi_gd_plays *plays, spi_gd_play *play, const spi_gd_playhead *head) {
    const spi_gd_clip *clip = head->clip;
    bool goes_on = play->cut_short == clip && head->position > play->position + SAME_TIME;
    double position = first_position(head);
    uint64_t montage = 0;
    if (is_of_use(head)) {
        montage = goes_on && play->montage ? play->montage : ++plays->last_montage;
    }
    *play = (spi_gd_play){clip,
                          montage,
                          position,
                          head->position - position,
                          head->end,
                          .rate = (float)(head->step / now->seconds),
                          .loops = head->loops,
                          .shown = clip,
                          .from = head->position,
                          .to = head->position};
    now->jumped = now->jumped || (head->fade == 0 && !head->blended);
    if (montage) {
        sp_start_montage(now->client, now->character, montage,
                         SP_WITH(sp_action, .context = clip->context,
                                 .regions = (const char *const *)clip->regions,
                                 .region_count = head->layered ? clip->region_count : 0,
                                 .play_rate = play->rate, .blend_in = head->fade,
                                 .position = (float)position,
                                 .loop_length = head->loops ? (float)head->end : 0));
    }
}

void spi_gd_plays_follow(spi_gd_plays *plays, const spi_gd_mixer *mixer,
                         const spi_gd_member *member, double seconds) {
    frame now = {member->client, member->id, seconds};
    plays->told = false;
    for (size_t i = 0; i < mixer->head_count; i++) {
        spi_gd_play *play = &plays->items[i];
        play->shown = NULL;
        if (play->clip) {
            plays->told = plays->told || play->montage;
            advance(&now, play, &mixer->heads[i]);
        }
    }
    /* A start would take the last step from a play that has ended. Whatever follows one has not
     * been played yet, and loses nothing by waiting a frame. */
    for (size_t i = 0; i < mixer->head_count && !now.ended; i++) {
        spi_gd_play *play = &plays->items[i];
        if (!play->clip && may_start(&mixer->heads[i])) {
            start(&now, plays, play, &mixer->heads[i]);
            plays->told = plays->told || play->montage;
        }
    }
    if (now.jumped) {
        sp_report_state_transition(now.client, now.character);
    }
}
