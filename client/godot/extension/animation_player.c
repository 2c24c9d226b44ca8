/* An AnimationPlayer has one playhead, and its gaits are driven through its speed_scale. */
#include "base/memory.h"
#include "client/godot/extension/mixer.h"

/* While it is driven, the player itself holds our scale and the game's, as metadata. So the game's
 * comes back in a copy too, and after a hit-stop in which the character was closed. */
#define NOTE "_sixphase_scales"

typedef struct player {
    spi_gd_mixer mixer;
    spi_gd_playhead head;
    spi_gd_variant node;
    spi_gd_clips *clips;

    spi_gd_name note;
    bool driving;
    double our_scale;
    double games_scale; /* which comes back with the first clip that is no gait */
} player;

static double scale_of(spi_gd_object node) {
    return spi_gd_ask_float(node, spi_gd.AnimationPlayer_get_speed_scale);
}

/* A scale of 0 is the game's hit-stop, after which it may put back the one that it found. */
static void drive(spi_gd_mixer *mixer, float rate) {
    player *self = (player *)mixer;
    spi_gd_object node = rate > 0 || self->driving ? spi_gd_to_object(&self->node) : NULL;
    double scale = node ? scale_of(node) : 0;
    bool ours = self->driving && scale == self->our_scale;
    if (scale == 0 || (ours && fabs(fabs(scale) - rate) < SPI_GD_RATE_TOLERANCE)) {
        return;
    }
    if (!ours) {
        self->games_scale = scale;
    }
    self->driving = rate > 0;
    self->our_scale = self->driving ? copysign(rate, self->games_scale) : self->games_scale;
    SPI_GD_CALL(node, AnimationPlayer_set_speed_scale, NULL, &self->our_scale);
    spi_gd_vector scales = {(float)self->our_scale, (float)self->games_scale, 0};
    spi_gd_variant note = self->driving ? spi_gd_from_vector(scales) : (spi_gd_variant){0};
    SPI_GD_CALL(node, Object_set_meta, NULL, &self->note, &note);
}

static const spi_gd_clip *clip_of(player *self, spi_gd_object node) {
    if (!node || !spi_gd_ask_bool(node, spi_gd.AnimationMixer_is_active) ||
        !spi_gd_ask_bool(node, spi_gd.AnimationPlayer_is_animation_active)) {
        return NULL;
    }
    return spi_gd_clips_find(self->clips,
                             spi_gd_ask_name(node, spi_gd.AnimationPlayer_get_assigned_animation));
}

/* A section that loops is followed as one play after another. */
static bool loops(spi_gd_object node, const spi_gd_playhead *head) {
    spi_gd_object animation = spi_gd_to_object(&head->clip->animation);
    return spi_gd_ask_int(animation, spi_gd.Animation_get_loop_mode) == SPI_GD_LOOP_LINEAR &&
           spi_gd_ask_float(node, spi_gd.AnimationPlayer_get_section_start_time) == 0 &&
           head->end >= (float)spi_gd_ask_float(animation, spi_gd.Animation_get_length);
}

/* A player begins each clip at its start, and so would fade from a walk into a run with the wrong
 * foot down. A game that has chosen another place keeps it.
 *
 * No foot must rise and sink again in the fade. So a gait with longer stances is matched by where
 * the feet lift, and one with shorter stances by where they land. */
static void keep_in_step(spi_gd_object node, const spi_gd_playhead *from, spi_gd_playhead *to) {
    if (!from->clip || from->clip->stride <= 0 || to->clip->stride <= 0 || !from->loops ||
        !to->loops || to->position > 0) {
        return;
    }
    double phase = (from->position + from->step - from->clip->landing) / from->clip->stride +
                   fmaxf(to->clip->duty - from->clip->duty, 0);
    to->position = fmod(to->clip->landing + (phase - floor(phase)) * to->clip->stride, to->end);
    const GDExtensionBool no = false;
    SPI_GD_CALL(node, AnimationPlayer_seek, NULL, &to->position, &no, &no);
}

static void read_head(spi_gd_mixer *mixer, const struct spi_gd_play *plays, double seconds) {
    (void)plays;
    player *self = (player *)mixer;
    spi_gd_playhead *head = &self->head;
    spi_gd_object node = spi_gd_to_object(&self->node);
    const spi_gd_playhead before = *head;
    *head = (spi_gd_playhead){clip_of(self, node), .current = true, .legs = 1};
    if (!head->clip || head->clip->ground_speed == 0) {
        drive(mixer, 0);
    }
    if (!head->clip) {
        return;
    }
    double speed = spi_gd_ask_float(node, spi_gd.AnimationPlayer_get_playing_speed);
    head->position = spi_gd_ask_float(node, spi_gd.AnimationPlayer_get_current_animation_position);
    head->step = speed * seconds;
    head->pace = speed == 0 ? 0 : (float)(speed / fabs(scale_of(node)));
    head->end = spi_gd_ask_float(node, spi_gd.AnimationPlayer_get_section_end_time);
    head->loops = loops(node, head);
    if (head->clip != before.clip) {
        head->fade = (float)spi_gd_ask_float(node, spi_gd.AnimationPlayer_get_default_blend_time);
        if (self->driving) {
            keep_in_step(node, &before, head);
        }
    } else if (mixer->manual && speed > 0) {
        head->step = fmax(head->step, head->position - before.position);
    }
}

static void free_player(spi_gd_mixer *mixer) {
    player *self = (player *)mixer;
    spi_gd_name_free(&self->note);
    spi_gd_free(&self->node);
    spi_release(NULL, self);
}

spi_gd_mixer *spi_gd_player_new(const spi_gd_variant *layout, spi_gd_clips *clips) {
    player *self = spi_allocate(NULL, sizeof *self);
    if (!self) {
        return NULL;
    }
    *self =
        (player){{&self->head, 1, read_head, drive, free_player, spi_gd_bool_at(layout, "manual")},
                 .node = spi_gd_at(layout, "mixer"),
                 .clips = clips,
                 .note = spi_gd_name_new(NOTE)};
    spi_gd_vector scales = spi_gd_vector_at(&self->node, "metadata/" NOTE);
    self->driving = scales.x != 0;
    self->our_scale = scales.x;
    self->games_scale = scales.y;
    return &self->mixer;
}
