/* An AnimationTree has a playhead for each of its clips. Its graph is walked from the root, along
 * only those branches that play, and its gaits are driven through time scales of our own. */
#include "base/memory.h"
#include "client/godot/extension/blend_weights.h"
#include "client/godot/extension/mixer.h"
#include "client/godot/extension/plays.h"

/* An attack that a blend has chosen stays chosen down to this weight, so that aiming in mid-swing
 * does not start its neighbour's. */
#define LEAST_WEIGHT_OF_A_SWING 0.1f
#define SAME_TIME 1e-5

typedef struct tree {
    spi_gd_mixer mixer;
    spi_gd_variant node;
    spi_gd_clips *clips;
    spi_gd_node root;
    spi_gd_name *scales; /* our parameters */
    size_t scale_count;
    float rate;

    /* For one walk. */
    spi_gd_object object;
    const spi_gd_play *plays;
    double seconds;
} tree;

/* What the nodes above say of a branch, as in a playhead. */
typedef struct flow {
    bool current;
    bool blended;
    bool layered;
    float fade;
    float legs;
    float pace;
} flow;

static spi_gd_variant parameter(const tree *self, const spi_gd_name *name) {
    spi_gd_variant value = {0};
    SPI_GD_CALL(self->object, Object_get, &value, name);
    return value;
}

/* A number or a vector holds nothing that needs freeing. */
static double number(const tree *self, const spi_gd_name *name) {
    spi_gd_variant value = parameter(self, name);
    return spi_gd_to_number(&value);
}

/* Returns whether it has only just begun, within its last step. */
static bool place_head(const tree *self, const spi_gd_node *node, spi_gd_playhead *head) {
    const spi_gd_timeline *line = &node->timeline;
    spi_gd_object animation = spi_gd_to_object(&head->clip->animation);
    double length = (float)spi_gd_ask_float(animation, spi_gd.Animation_get_length);
    int64_t mode = line->length > 0 ? line->loop_mode
                                    : spi_gd_ask_int(animation, spi_gd.Animation_get_loop_mode);
    double stretch = line->stretches && line->length > 0 ? length / line->length : 1;
    double way = line->backward ? -stretch : stretch;
    double time = number(self, &node->parameters[0]);
    double step = number(self, &node->parameters[1]);
    double position = (time + line->offset) * stretch;
    bool whole = line->length == 0 || line->stretches;

    head->loops = mode == SPI_GD_LOOP_LINEAR && whole && length > 0;
    head->end = head->loops || line->length == 0
                    ? length
                    : fmin(length, (line->length + line->offset) * stretch);
    position = head->loops ? fmod(position + length, length) : fmin(position, head->end);
    position = line->backward ? length - position : position;
    head->step = step * way;
    if (mode == SPI_GD_LOOP_PING_PONG) {
        head->step = copysign(head->step, position - head->position);
    }
    head->position = position;
    head->pace *= (float)way;
    return time < fmax(step, 0) + SAME_TIME;
}

static void read_clip(tree *self, const spi_gd_node *node, flow from) {
    spi_gd_playhead *head = &self->mixer.heads[node->first_head];
    const spi_gd_playhead before = *head;
    spi_gd_name name = spi_gd_ask_name(spi_gd_to_object(&node->source),
                                       spi_gd.AnimationNodeAnimation_get_animation);
    *head = (spi_gd_playhead){spi_gd_clips_find(self->clips, name),
                              head->position,
                              .current = from.current,
                              .fade = from.fade,
                              .blended = from.blended,
                              .layered = from.layered,
                              .legs = from.legs,
                              .pace = from.pace};
    if (!head->clip) {
        return;
    }
    bool fresh = place_head(self, node, head);
    double moved = head->position - before.position;
    if (!fresh && (!before.clip || moved == 0)) {
        /* Until the tree plays it again, a clip shows the step that it was last left with. */
        head->step = 0;
    } else if (moved != 0 && fabs(head->step + moved) < SAME_TIME) {
        /* After a seek, the engine gives the way back as its step. */
        head->step = head->pace * self->seconds;
    }
}

/* NOLINTBEGIN(misc-no-recursion): no deeper than the engine itself goes in each frame */

static void walk(tree *self, spi_gd_node *node, flow from);

static bool has_play(const tree *self, const spi_gd_node *node, bool only_attacks) {
    for (size_t i = node->first_head; i < node->end_head; i++) {
        const spi_gd_clip *clip = self->plays[i].clip;
        if (clip && (clip->attacks || !only_attacks)) {
            return true;
        }
    }
    return false;
}

/* Goes on into an input. One that has just stopped is read once more, to see if it had ended. */
static void enter(tree *self, spi_gd_node *input, flow from, bool chosen, float legs, float fade) {
    if (from.current && (fade > 0 || !chosen)) {
        from.fade = fade;
    }
    from.current = from.current && chosen;
    from.legs *= legs;
    if (from.current || from.legs > 0 || has_play(self, input, false)) {
        walk(self, input, from);
        return;
    }
    for (size_t i = input->first_head; i < input->end_head; i++) {
        self->mixer.heads[i].clip = NULL;
    }
}

static flow over(const spi_gd_node *node, flow from) {
    from.layered = from.layered || node->layers;
    return from;
}

static void walk_one_shot(tree *self, spi_gd_node *node, flow from) {
    bool on = number(self, &node->parameters[0]) != 0;
    bool fading =
        !on && has_play(self, &node->inputs[1], false) && number(self, &node->parameters[1]) != 0;
    float legs = on && node->takes_legs ? 1 : 0;
    enter(self, &node->inputs[0], from, !on || node->layers, 1 - legs, on ? 0 : node->fade_out);
    float fade_out = fading ? node->fade_out : 0;
    enter(self, &node->inputs[1], over(node, from), on, legs, on ? node->fade_in : fade_out);
}

static void walk_state_machine(tree *self, spi_gd_node *node, flow from) {
    spi_gd_variant held = parameter(self, &node->parameters[0]);
    spi_gd_object playback = spi_gd_to_object(&held);
    spi_gd_name current = {0};
    spi_gd_name fading = {0};
    float fade = 0;
    if (playback &&
        spi_gd_ask_bool(playback, spi_gd.AnimationNodeStateMachinePlayback_is_playing)) {
        current =
            spi_gd_ask_name(playback, spi_gd.AnimationNodeStateMachinePlayback_get_current_node);
        fading = spi_gd_ask_name(playback,
                                 spi_gd.AnimationNodeStateMachinePlayback_get_fading_from_node);
    }
    if (fading.data) {
        fade = (float)spi_gd_ask_float(playback,
                                       spi_gd.AnimationNodeStateMachinePlayback_get_fading_length);
    }
    for (spi_gd_node *state = node->inputs; state < node->inputs + node->input_count; state++) {
        bool chosen = state->state.data == current.data;
        bool fades = chosen || state->state.data == fading.data;
        enter(self, state, from, chosen, chosen ? 1 : 0, fades ? fade : 0);
    }
    spi_gd_free(&held);
}

static void walk_transition(tree *self, spi_gd_node *node, flow from) {
    double current = number(self, &node->parameters[0]);
    double fading = number(self, &node->parameters[1]);
    for (size_t i = 0; i < node->input_count; i++) {
        bool chosen = (double)i == current;
        bool fades = fading >= 0 && (chosen || (double)i == fading);
        enter(self, &node->inputs[i], from, chosen, chosen ? 1 : 0, fades ? node->fade_in : 0);
    }
}

static void walk_blend(tree *self, spi_gd_node *node, flow from) {
    spi_gd_variant amount = parameter(self, &node->parameters[0]);
    spi_gd_vector position = spi_gd_to_vector(&amount);
    position.x += (float)spi_gd_to_number(&amount);
    spi_gd_blend blend = spi_gd_blend_at(node, position);
    if (!has_play(self, &node->inputs[node->chosen], true) ||
        spi_gd_blend_weight(&blend, node->chosen) < LEAST_WEIGHT_OF_A_SWING) {
        node->chosen = blend.nearest;
    }
    from.blended = true;
    for (size_t i = 0; i < node->input_count; i++) {
        spi_gd_node *input = &node->inputs[i];
        bool below = node->layers && input->point.x == 0;
        float legs = node->takes_legs ? spi_gd_blend_weight(&blend, i) : (float)below;
        enter(self, input, below ? from : over(node, from), below || i == node->chosen, legs, 0);
    }
}

static void walk(tree *self, spi_gd_node *node, flow from) {
    switch (node->kind) {
    case SPI_GD_NODE_CLIP:
        read_clip(self, node, from);
        break;
    case SPI_GD_NODE_ONE_SHOT:
        walk_one_shot(self, node, from);
        break;
    case SPI_GD_NODE_STATE_MACHINE:
        walk_state_machine(self, node, from);
        break;
    case SPI_GD_NODE_TRANSITION:
        walk_transition(self, node, from);
        break;
    case SPI_GD_NODE_BLEND:
        walk_blend(self, node, from);
        break;
    case SPI_GD_NODE_TIME_SCALE:
        from.pace *= (float)number(self, &node->parameters[0]);
        walk(self, node->inputs, from);
        break;
    case SPI_GD_NODE_GROUP:
        for (size_t i = 0; i < node->input_count; i++) {
            walk(self, &node->inputs[i], from);
        }
        break;
    }
}

/* NOLINTEND(misc-no-recursion) */

static void read_heads(spi_gd_mixer *mixer, const spi_gd_play *plays, double seconds) {
    tree *self = (tree *)mixer;
    self->object = spi_gd_to_object(&self->node);
    self->plays = plays;
    self->seconds = seconds;
    if (self->object && spi_gd_ask_bool(self->object, spi_gd.AnimationMixer_is_active)) {
        walk(self, &self->root, (flow){.current = true, .legs = 1, .pace = 1});
        return;
    }
    for (size_t i = 0; i < mixer->head_count; i++) {
        mixer->heads[i].clip = NULL;
    }
}

static void drive(spi_gd_mixer *mixer, float rate) {
    tree *self = (tree *)mixer;
    rate = rate > 0 ? rate : 1;
    bool changed =
        fabsf(rate - self->rate) > SPI_GD_RATE_TOLERANCE || (rate == 1 && self->rate != 1);
    spi_gd_object node = changed ? spi_gd_to_object(&self->node) : NULL;
    if (!node) {
        return;
    }
    self->rate = rate;
    spi_gd_variant value = spi_gd_from_float(rate);
    for (size_t i = 0; i < self->scale_count; i++) {
        SPI_GD_CALL(node, Object_set, NULL, &self->scales[i], &value);
    }
}

static void free_tree(spi_gd_mixer *mixer) {
    tree *self = (tree *)mixer;
    for (size_t i = 0; i < self->scale_count; i++) {
        spi_gd_name_free(&self->scales[i]);
    }
    spi_release(NULL, self->scales);
    spi_release(NULL, mixer->heads);
    spi_gd_node_free(&self->root);
    spi_gd_free(&self->node);
    spi_release(NULL, self);
}

static void read_scale(const spi_gd_variant *name, void *item) {
    *(spi_gd_name *)item = spi_gd_to_name(name);
}

spi_gd_mixer *spi_gd_tree_new(const spi_gd_variant *layout, spi_gd_clips *clips) {
    tree *self = spi_allocate(NULL, sizeof *self);
    if (!self) {
        return NULL;
    }
    *self = (tree){{.read = read_heads,
                    .drive = drive,
                    .free = free_tree,
                    .manual = spi_gd_bool_at(layout, "manual")},
                   .node = spi_gd_at(layout, "mixer"),
                   .clips = clips,
                   .rate = 1};
    spi_gd_variant root = spi_gd_at(layout, "root");
    bool whole = spi_gd_node_read(&self->root, &root, &self->mixer.head_count);
    spi_gd_free(&root);
    self->mixer.heads = spi_allocate_zeroed(NULL, self->mixer.head_count, sizeof(spi_gd_playhead));
    self->scales =
        spi_gd_list_at(layout, "scales", sizeof *self->scales, read_scale, &self->scale_count);
    if (!whole || !self->mixer.heads || !self->scales) {
        free_tree(&self->mixer);
        return NULL;
    }
    return &self->mixer;
}
