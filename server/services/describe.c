#include "server/services/describe.h"

#include <string.h>

#include "core/analysis/lesson.h"
#include "core/analysis/regions.h"
#include "core/model/number.h"
#include "core/world/warnings.h"
#include "server/services/reply.h"

/* Each part is filled on the stack and then kept in the arena. A part that cannot be kept is NULL
 * or empty, and the arena remembers that it failed. */
static void *keep(spi_arena *arena, const void *value, size_t size) {
    void *copy = spi_arena_allocate(arena, 1, size);
    return copy ? memcpy(copy, value, size) : NULL;
}

#define KEEP(arena, value) keep((arena), &(value), sizeof(value))

static void *keep_pointers(spi_arena *arena, const void *pointers, size_t count) {
    return keep(arena, pointers, count * sizeof(void *));
}

static Sixphase__V1__Refusal *describe_refusal(spi_arena *arena, spi_refusal_note *note) {
    if (!note) {
        return NULL;
    }
    Sixphase__V1__Refusal message = SIXPHASE__V1__REFUSAL__INIT;
    message.character = note->character;
    message.code = (Sixphase__V1__RefusalCode)note->status;
    message.message = note->message;
    return KEEP(arena, message);
}

static Sixphase__V1__Recording *describe_recording(spi_arena *arena, spi_recording_status *status) {
    if (!status) {
        return NULL;
    }
    Sixphase__V1__Recording message = SIXPHASE__V1__RECORDING__INIT;
    message.ended = status->cause[0] != '\0';
    message.cause = status->cause;
    message.seconds = (float)status->extent.elapsed_ms / 1000;
    message.ticks = status->extent.ticks;
    message.bytes = status->extent.bytes;
    message.file = status->file;
    return KEEP(arena, message);
}

Sixphase__V1__World *spi_describe_world(spi_arena *arena, const spi_named_world *named,
                                        double now) {
    spi_world_vitals vitals = spi_world_get_vitals(named->world);
    Sixphase__V1__World message = SIXPHASE__V1__WORLD__INIT;
    message.name = (char *)named->name;
    message.session_count = (uint32_t)vitals.sessions;
    message.profile_count = (uint32_t)vitals.profiles;
    message.ticks = vitals.ticks;
    message.idle_seconds = vitals.ticks ? (float)(now - vitals.tick_at) : 0;
    message.refusals = vitals.refusals.count;
    message.last_refusal = describe_refusal(arena, vitals.refusals.last);
    message.recording = describe_recording(arena, named->observed);
    Sixphase__V1__World *kept = KEEP(arena, message);
    return arena->failure ? NULL : kept;
}

static char *context_text(const spi_session *session, spi_context context) {
    return (char *)spi_contexts_text(&session->host->analysis.store.contexts, context);
}

static char **region_names(spi_arena *arena, const spi_profile *profile, spi_region_set regions,
                           size_t *count) {
    const char *names[SPI_MAX_REGIONS];
    for (*count = 0; regions; ++*count) {
        names[*count] = profile->regions[spi_pop_bit(&regions)].name;
    }
    return keep_pointers(arena, names, *count);
}

static void *describe_region(spi_arena *arena, const spi_session *session, uint32_t index) {
    const spi_region *region = &session->profile->regions[index];
    const spi_track *track = &session->analyzer.tracks[index];
    const spi_window *owner = spi_windows_owner(&session->analyzer.windows, index);
    const spi_pose *pose = spi_session_pose(session);
    Sixphase__V1__RegionState message = SIXPHASE__V1__REGION_STATE__INIT;
    message.name = (char *)region->name;
    message.stage = (Sixphase__V1__Stage)spi_region_stage(&session->analyzer, index);
    message.cycle = track->cycle;
    message.stroke = track->stroke;
    message.strength = spi_region_strength(&session->analyzer, index);
    if (pose && region->point_count > 0) {
        spi_vec position = spi_pose_region(pose, index);
        message.position = KEEP(arena, position);
        message.n_position = message.position ? 3 : 0;
    }
    if (owner) {
        message.context = context_text(session, owner->context);
        message.montage = owner->montage;
    }
    return KEEP(arena, message);
}

static float *foot_positions(spi_arena *arena, const spi_session *session, const spi_foot *foot,
                             size_t *count) {
    const spi_pose *pose = spi_session_pose(session);
    if (!pose) {
        return NULL;
    }
    uint32_t first = (uint32_t)(foot->points - session->profile->foot_points);
    float positions[3 * SPI_MAX_POINTS];
    *count = 3 * (size_t)foot->point_count;
    for (uint32_t i = 0; i < *count; i++) {
        spi_vec point = spi_pose_sole(pose, first + i / 3);
        positions[i] = SPI_LANE(point, i % 3);
    }
    return keep(arena, positions, *count * sizeof(float));
}

static void *describe_foot(spi_arena *arena, const spi_session *session, uint32_t index) {
    const spi_foot *foot = &session->profile->feet[index];
    spi_foot_state state = spi_feet_state(&session->analyzer.feet, index);
    Sixphase__V1__FootState message = SIXPHASE__V1__FOOT_STATE__INIT;
    message.name = (char *)foot->name;
    message.down = state.down;
    message.planted = state.planted;
    if (session->profile->plants_feet) {
        message.offset = KEEP(arena, state.offset);
        message.n_offset = SPI_COUNT(state.offset);
    }
    message.positions = foot_positions(arena, session, foot, &message.n_positions);
    return KEEP(arena, message);
}

static void *describe_window(spi_arena *arena, const spi_session *session, uint32_t index) {
    const spi_window *window = session->analyzer.windows.open;
    for (; window->settled || index > 0; window++) {
        index -= !window->settled;
    }
    Sixphase__V1__Window message = SIXPHASE__V1__WINDOW__INIT;
    message.explicit_action = window->is_explicit;
    message.montage = window->montage;
    message.context = context_text(session, window->context);
    message.regions = region_names(arena, session->profile, window->owned, &message.n_regions);
    message.play_rate = window->head.rate;
    message.position = spi_playhead_position(&window->head);
    message.hold_open = window->head.hold_open;
    message.loop_length = window->head.loop_length;
    return KEEP(arena, message);
}

static Sixphase__V1__Hit *describe_hit(spi_arena *arena, const spi_profile *profile,
                                       const spi_hit *hit) {
    Sixphase__V1__Hit message = SIXPHASE__V1__HIT__INIT;
    message.region = (char *)profile->regions[hit->region].name;
    message.open = hit->open;
    message.close = hit->close;
    message.strength = hit->strength;
    return KEEP(arena, message);
}

static void *describe_open_hits(spi_arena *arena, const spi_session *session, size_t *count) {
    const spi_windows *windows = &session->analyzer.windows;
    size_t total = 0;
    for (size_t i = 0; i < windows->open_count; i++) {
        total += (size_t)__builtin_popcount(windows->open[i].hits.open);
    }
    void **items = spi_arena_allocate(arena, total, sizeof *items);
    for (size_t i = 0; items && i < windows->open_count; i++) {
        const spi_window *window = &windows->open[i];
        for (uint32_t open = window->hits.open; open;) {
            uint32_t index = spi_pop_bit(&open);
            Sixphase__V1__OpenHit message = SIXPHASE__V1__OPEN_HIT__INIT;
            message.context = context_text(session, window->context);
            message.montage = window->montage;
            message.number = index + 1;
            message.hit = describe_hit(arena, session->profile, &window->hits.items[index]);
            items[(*count)++] = KEEP(arena, message);
        }
    }
    return items;
}

static void *describe_boundary(spi_arena *arena, const spi_session *session, uint32_t index) {
    const spi_boundary *boundary = &session->analyzer.boundaries.room->items[index];
    Sixphase__V1__Boundary message = SIXPHASE__V1__BOUNDARY__INIT;
    message.kind = (Sixphase__V1__BoundaryKind)boundary->kind;
    message.context = context_text(session, boundary->context);
    message.montage = boundary->montage;
    message.play_rate = boundary->play_rate;
    if (boundary->regions != spi_profile_all_regions(session->profile)) {
        message.regions =
            region_names(arena, session->profile, boundary->regions, &message.n_regions);
    }
    message.blend_in = boundary->blend_in;
    message.position = boundary->position;
    message.hold_open = boundary->hold_open;
    message.loop_length = boundary->loop_length;
    return KEEP(arena, message);
}

static void *describe_each(spi_arena *arena, const spi_session *session, size_t count,
                           void *(*describe)(spi_arena *, const spi_session *, uint32_t)) {
    void **items = spi_arena_allocate(arena, count, sizeof *items);
    for (uint32_t i = 0; items && i < count; i++) {
        items[i] = describe(arena, session, i);
    }
    return items;
}

static Sixphase__V1__Snapshot *describe_pose(spi_arena *arena, const spi_session *session) {
    const spi_pose *pose = spi_session_pose(session);
    if (!pose) {
        return NULL;
    }
    double component[SPI_COMPONENT_COUNT];
    for (int axis = 0; axis < 3; axis++) {
        component[SPI_COMPONENT_POSITION + axis] = pose->origin[axis];
        component[SPI_COMPONENT_ROTATION + axis] = pose->rotation[axis];
        component[SPI_COMPONENT_SCALE + axis] = (double)pose->shape[axis] * pose->scale;
    }
    component[SPI_COMPONENT_ROTATION + 3] = pose->rotation[3];
    Sixphase__V1__Snapshot message = SIXPHASE__V1__SNAPSHOT__INIT;
    message.time = pose->time;
    message.applied_rate = pose->applied_rate;
    message.positions = pose->bones;
    message.n_positions = 3 * (size_t)session->profile->bone_count;
    message.component = KEEP(arena, component);
    message.n_component = SPI_COMPONENT_COUNT;
    return KEEP(arena, message);
}

static void describe_rate(spi_arena *arena, const spi_session *session,
                          Sixphase__V1__Session *message) {
    const spi_session_vitals *vitals = &session->vitals;
    if (vitals->play_rates == 0) {
        return;
    }
    Sixphase__V1__Locomotion asked = SIXPHASE__V1__LOCOMOTION__INIT;
    asked.speed = vitals->locomotion.speed;
    asked.gait = vitals->locomotion.gait;
    asked.crouch = vitals->locomotion.crouch;
    asked.scale = vitals->locomotion.scale;
    message->last_locomotion = KEEP(arena, asked);
    Sixphase__V1__PlayRate answer = spi_play_rate_message(message->character, &vitals->play_rate);
    message->last_play_rate = KEEP(arena, answer);
}

static Sixphase__V1__SessionCounters *describe_counters(spi_arena *arena,
                                                        const spi_session *session) {
    Sixphase__V1__SessionCounters message = SIXPHASE__V1__SESSION_COUNTERS__INIT;
    message.snapshots = session->vitals.snapshots;
    message.analyses = session->vitals.analyses;
    message.boundaries = session->vitals.boundaries;
    message.responses = session->analyzer.responses;
    for (uint32_t i = 0; i < session->profile->region_count; i++) {
        message.cycles += session->analyzer.tracks[i].cycle;
    }
    message.play_rates = session->vitals.play_rates;
    message.refusals = session->vitals.refusals.count;
    return KEEP(arena, message);
}

static void *describe_warnings(spi_arena *arena, const spi_session *session, double now,
                               size_t *count) {
    void *warnings[SPI_LAST_WARNING];
    for (spi_warning code = 1; code <= SPI_LAST_WARNING; code++) {
        spi_error advice;
        if (spi_session_warns(session, code, now, &advice)) {
            Sixphase__V1__Warning message = SIXPHASE__V1__WARNING__INIT;
            message.code = (Sixphase__V1__WarningCode)code;
            message.message = keep(arena, advice.message, strlen(advice.message) + 1);
            warnings[(*count)++] = KEEP(arena, message);
        }
    }
    return keep_pointers(arena, warnings, *count);
}

Sixphase__V1__Session *spi_describe_session(spi_arena *arena, const spi_named_world *named,
                                            const spi_session *session, double now) {
    const spi_profile *profile = session->profile;
    Sixphase__V1__Session message = SIXPHASE__V1__SESSION__INIT;
    message.world = (char *)named->name;
    message.character = session->analyzer.character;
    message.name = (char *)session->name;
    message.profile = (char *)profile->name;
    message.required_bones = (char **)profile->bones;
    message.n_required_bones = profile->bone_count;
    message.up_axis = (Sixphase__V1__Axis)profile->up_axis;
    message.meters_per_unit = profile->meters_per_unit;
    message.height = profile->height;
    message.preview = session->preview;
    message.pose_source_bound = session->pose_source_bound;
    message.n_regions = profile->region_count;
    message.regions = describe_each(arena, session, message.n_regions, describe_region);
    message.n_feet = profile->foot_count;
    message.feet = describe_each(arena, session, message.n_feet, describe_foot);
    message.n_windows = spi_windows_playing(&session->analyzer.windows);
    message.windows = describe_each(arena, session, message.n_windows, describe_window);
    message.open_hits = describe_open_hits(arena, session, &message.n_open_hits);
    message.n_queued_boundaries = session->analyzer.boundaries.count;
    message.queued_boundaries =
        describe_each(arena, session, message.n_queued_boundaries, describe_boundary);
    message.last_pose = describe_pose(arena, session);
    describe_rate(arena, session, &message);
    message.counters = describe_counters(arena, session);
    message.last_refusal = describe_refusal(arena, session->vitals.refusals.last);
    message.warnings = describe_warnings(arena, session, now, &message.n_warnings);
    message.recording = describe_recording(arena, named->observed);
    Sixphase__V1__Session *kept = KEEP(arena, message);
    return arena->failure ? NULL : kept;
}

static Sixphase__V1__Action *describe_lesson(spi_arena *arena, const spi_action *known,
                                             const spi_profile *profile) {
    Sixphase__V1__Action action = SIXPHASE__V1__ACTION__INIT;
    action.context = (char *)known->context;
    action.n_strikes = known->strike_count;
    action.strikes = spi_arena_allocate(arena, action.n_strikes, sizeof(void *));
    for (size_t i = 0; action.strikes && i < action.n_strikes; i++) {
        Sixphase__V1__Strike strike = SIXPHASE__V1__STRIKE__INIT;
        strike.region = (char *)profile->regions[known->strikes[i].region].name;
        strike.start = known->strikes[i].start;
        strike.peak = known->strikes[i].peak;
        strike.end = known->strikes[i].end;
        strike.strength = known->strikes[i].strength;
        action.strikes[i] = KEEP(arena, strike);
    }
    action.n_hits = known->hit_count;
    action.hits = spi_arena_allocate(arena, action.n_hits, sizeof(void *));
    for (size_t i = 0; action.hits && i < action.n_hits; i++) {
        action.hits[i] = describe_hit(arena, profile, &known->hits[i]);
    }
    action.no_attack = known->no_attack;
    action.confidence = known->confidence;
    return KEEP(arena, action);
}

Sixphase__V1__LearnedAction *spi_describe_action(spi_arena *arena,
                                                 const spi_learned_action *learned) {
    spi_action known = spi_lesson_of(learned).action;
    Sixphase__V1__LearnedAction message = SIXPHASE__V1__LEARNED_ACTION__INIT;
    for (size_t i = 0; i < known.strike_count; i++) {
        message.spread = spi_maxf(message.spread, known.strikes[i].spread);
    }
    message.profile = (char *)learned->profile->name;
    message.action = describe_lesson(arena, &known, learned->profile);
    message.plays = learned->plays;
    Sixphase__V1__LearnedAction *kept = KEEP(arena, message);
    return arena->failure ? NULL : kept;
}
