#include "client/sdk/profile/decode_profile.h"

#include <string.h>

#include "client/sdk/decode_fields.h"
#include "sixphase/v1/profile.pb.h"

typedef struct reader {
    spi_profile_parts *parts;
    spi_error *error;
    bool explained; /* `error` says why decoding stopped */
} reader;

/* A repeated field that is being read. */
typedef struct list {
    reader *reader;
    const char *name;
    size_t limit;
    bool (*read_item)(pb_istream_t *stream, const struct list *from, size_t index);
    void *items;
    float (*offsets)[3]; /* in a list of points, one for each */
    size_t *count;
} list;

static void explain(reader *state, const pb_istream_t *stream) {
    if (!state->explained) {
        /* nanopb passes on no message from a callback that refused a number. */
        const char *cause = stream->errmsg ? stream->errmsg : "wrong wire type";
        spi_fail(state->error,
                 "the bytes are not a sixphase.v1.Profile (%s); `sixphase profile compile` makes "
                 "one from JSON",
                 cause);
        state->explained = true;
    }
}

static bool read_next(pb_istream_t *stream, const pb_field_t *field, void **target) {
    (void)field;
    const list *from = *target;
    reader *state = from->reader;
    size_t index = (*from->count)++;
    if (!spi_is_delimited(stream)) {
        return false;
    }
    if (index == from->limit) {
        state->explained = true;
        return spi_fail(state->error, "it has too many items in %s; the limit is %zu", from->name,
                        from->limit);
    }
    if (!from->read_item(stream, from, index)) {
        explain(state, stream);
        spi_error_locate(state->error, "%s[%zu]", from->name, index);
        return false;
    }
    return true;
}

static pb_callback_t list_into(list *into) {
    return (pb_callback_t){.funcs.decode = read_next, .arg = into};
}

static bool read_bone(pb_istream_t *stream, const list *from, size_t index) {
    return spi_read_text(stream, (const char **)from->items + index);
}

static bool read_point(pb_istream_t *stream, const list *from, size_t index) {
    spi_point_spec *point = (spi_point_spec *)from->items + index;
    sixphase_v1_ControlPoint message = {.bone = spi_text_into(&point->bone)};
    bool read = pb_decode(stream, sixphase_v1_ControlPoint_fields, &message);
    point->offset = memcpy(from->offsets[index], message.offset, sizeof message.offset);
    point->offset_count = message.offset_count;
    point->weight = message.weight;
    return read;
}

static list point_list(reader *state, spi_point_spec *points, float (*offsets)[3], size_t *count) {
    return (list){state, "points", SPI_MAX_POINTS, read_point, points, offsets, count};
}

static bool read_region(pb_istream_t *stream, const list *from, size_t index) {
    spi_profile_parts *parts = from->reader->parts;
    spi_region_spec *region = &parts->regions[index];
    *region = (spi_region_spec){.points = parts->region_points[index]};
    list points = point_list(from->reader, parts->region_points[index],
                             parts->region_offsets[index], &region->point_count);
    sixphase_v1_Region message = {
        .name = spi_text_into(&region->name),
        .points = list_into(&points),
        .relative_to = spi_text_into(&region->relative_to),
    };
    bool read = pb_decode(stream, sixphase_v1_Region_fields, &message);
    region->sensitivity = message.sensitivity;
    region->world_space = message.world_space;
    return read;
}

static bool read_foot(pb_istream_t *stream, const list *from, size_t index) {
    spi_profile_parts *parts = from->reader->parts;
    spi_foot_spec *foot = &parts->feet[index];
    *foot = (spi_foot_spec){.points = parts->foot_points[index]};
    list points = point_list(from->reader, parts->foot_points[index], parts->foot_offsets[index],
                             &foot->point_count);
    sixphase_v1_Foot message = {.name = spi_text_into(&foot->name), .points = list_into(&points)};
    return pb_decode(stream, sixphase_v1_Foot_fields, &message);
}

static bool read_key(pb_istream_t *stream, const list *from, size_t index) {
    sixphase_v1_CurveKey key = {0};
    bool read = pb_decode(stream, sixphase_v1_CurveKey_fields, &key);
    ((sp_curve_key *)from->items)[index] =
        (sp_curve_key){key.time, key.value, (sp_interpolation)key.interpolation, key.arrive_tangent,
                       key.leave_tangent};
    return read;
}

static list key_list(reader *state, const char *name, sp_curve_key *keys, sp_curve *curve) {
    curve->keys = keys;
    return (list){state, name, SPI_MAX_CURVE_KEYS, read_key, keys, .count = &curve->key_count};
}

bool spi_profile_parts_add_strike(spi_profile_parts *parts, spi_strike_spec strike,
                                  spi_error *error) {
    if (parts->strikes.size / sizeof strike == SPI_MAX_PINNED_STRIKES) {
        return spi_fail(error, "the actions have more than the limit of %d strikes in all",
                        SPI_MAX_PINNED_STRIKES);
    }
    parts->out_of_memory = !spi_buffer_append(&parts->strikes, &strike, sizeof strike);
    return !parts->out_of_memory || spi_fail(error, "there is no memory for it");
}

void spi_profile_parts_link_actions(spi_profile_parts *parts) {
    const spi_strike_spec *strikes = (const void *)parts->strikes.bytes;
    size_t first = 0;
    for (size_t i = 0; i < parts->spec.action_count; i++) {
        parts->actions[i].strikes = strikes ? strikes + first : NULL;
        first += parts->actions[i].strike_count;
    }
    parts->spec.actions = parts->actions;
}

static bool read_strike(pb_istream_t *stream, const list *from, size_t index) {
    (void)index;
    reader *state = from->reader;
    const char *region = NULL;
    sixphase_v1_Strike message = {.region = spi_text_into(&region)};
    if (!pb_decode(stream, sixphase_v1_Strike_fields, &message)) {
        return false;
    }
    spi_strike_spec strike = {region, message.start, message.peak, message.end, message.strength};
    state->explained = !spi_profile_parts_add_strike(state->parts, strike, state->error);
    return !state->explained;
}

static bool read_action(pb_istream_t *stream, const list *from, size_t index) {
    spi_action_spec *action = &from->reader->parts->actions[index];
    *action = (spi_action_spec){0};
    list strikes = {from->reader, "strikes", SIZE_MAX, read_strike, .count = &action->strike_count};
    sixphase_v1_Action message = {
        .context = spi_text_into(&action->context),
        .strikes = list_into(&strikes),
    };
    return pb_decode(stream, sixphase_v1_Action_fields, &message);
}

static void copy_motion(const sixphase_v1_MotionSettings *message, spi_profile_parts *parts) {
    parts->spec.motion = (spi_motion_settings){
        .disable_signals = message->disable_signals,
        .disable_region_signals = message->disable_region_signals,
        .only_during_action = message->only_during_action,
        .ignore_state_transitions = message->ignore_state_transitions,
    };
    for (size_t i = 0; i < message->stages_count; i++) {
        parts->stages[parts->spec.stage_count++] = (sp_stage)message->stages[i];
    }
}

static void copy_numbers(const sixphase_v1_Profile *message, spi_profile_spec *spec) {
    spec->up_axis = (sp_axis)message->up_axis;
    spec->meters_per_unit = message->meters_per_unit;
    spec->height = message->height;
    spec->locomotion.mode = (sp_rate_mode)message->locomotion.mode;
    spec->locomotion.walk_speed = message->locomotion.walk_speed;
    spec->locomotion.run_speed = message->locomotion.run_speed;
    spec->locomotion.sprint_speed = message->locomotion.sprint_speed;
    spec->locomotion.crouch_speed = message->locomotion.crouch_speed;
    spec->locomotion.max_rate = message->locomotion.max_rate;
    spec->locomotion.max_crouch_rate = message->locomotion.max_crouch_rate;
    spec->locomotion.min_rate = message->locomotion.min_rate;
}

bool spi_decode_profile(uint8_t *bytes, size_t size, spi_profile_parts *parts, spi_error *error) {
    reader state = {parts, error};
    spi_profile_spec *spec = &parts->spec;
    spi_locomotion_settings *rates = &spec->locomotion;
    *spec = (spi_profile_spec){
        .skeleton = parts->skeleton,
        .regions = parts->regions,
        .feet = parts->feet,
        .stages = parts->stages,
    };
    list bones = {&state,
                  "skeleton",
                  SPI_MAX_BONES,
                  read_bone,
                  (void *)parts->skeleton,
                  .count = &spec->skeleton_count};
    list regions = {&state, "regions", SPI_MAX_REGIONS, read_region, .count = &spec->region_count};
    list feet = {&state, "feet", SPI_MAX_FEET, read_foot, .count = &spec->foot_count};
    list actions = {&state, "actions", SPI_MAX_ACTIONS, read_action, .count = &spec->action_count};
    list walk = key_list(&state, "walk_stride.keys", parts->keys[0], &rates->walk_stride);
    list run = key_list(&state, "run_stride.keys", parts->keys[1], &rates->run_stride);
    list crouch = key_list(&state, "crouch_stride.keys", parts->keys[2], &rates->crouch_stride);
    sixphase_v1_Profile message = {
        .name = spi_text_into(&spec->name),
        .skeleton = list_into(&bones),
        .regions = list_into(&regions),
        .feet = list_into(&feet),
        .actions = list_into(&actions),
        .locomotion.walk_stride.keys = list_into(&walk),
        .locomotion.run_stride.keys = list_into(&run),
        .locomotion.crouch_stride.keys = list_into(&crouch),
    };
    pb_istream_t stream = spi_in_place_stream(bytes, size);
    if (!pb_decode(&stream, sixphase_v1_Profile_fields, &message)) {
        explain(&state, &stream);
        return false;
    }
    copy_numbers(&message, spec);
    copy_motion(&message.motion, parts);
    spi_profile_parts_link_actions(parts);
    return true;
}
