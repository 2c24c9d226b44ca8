/* One character's commands, four bytes each, against tests/core/invariants.h. */
#include <float.h>
#include <math.h>

#include "core/world/world.h"
#include "tests/core/invariants.h"
#include "tests/fuzz/require.h"
#include "tests/fuzz/target.h"

typedef enum verb {
    MOVE_HAND,
    MOVE_FOOT,
    MOVE_COMPONENT,
    SET_NUMBER,
    WAIT,
    BOUNDARY,
    ASK_RATE,
    END_TICK,
    RESET,
    VERB_COUNT
} verb;

typedef struct step {
    uint8_t verb;
    uint8_t a, b, c;
} step;

typedef struct game {
    spi_world *world;
    double time;
    double accepted_time; /* of the last snapshot that was */
    float positions[6];   /* of the hand, then of the foot */
    double component[SPI_COMPONENT_COUNT];
    float applied_rate;
    region_history regions[3];
    hit_history hits[3];
    foot_history foot;
    bool peaked;
} game;

/* A region's name is its index. */
static const char *const names[] = {"0", "1", "2"};
static const sp_profile profile = {
    .name = "p",
    .height = 180,
    .regions =
        (const sp_region[]){
            {.name = "0", .points = &(const sp_point){"hand"}, .point_count = 1},
            {.name = "1"},
            {.name = "2",
             .points = &(const sp_point){"hand", {64, 0, 0}},
             .point_count = 1,
             .flags = SP_REGION_WORLD_SPACE},
        },
    .region_count = 3,
    .feet = &(const sp_foot){.name = "left",
                             .points = &(const sp_point){"foot"},
                             .point_count = 1,
                             .hip = "hand",
                             .knee = "foot"},
    .foot_count = 1,
    .flags = SP_PROFILE_PLANT_FEET,
    .actions =
        &(const sp_pinned_action){.context = "0",
                                  .strikes = &(const sp_strike){.region = "0", 0.1f, 0.2f, 0.3f, 2},
                                  .strike_count = 1,
                                  .hits = (const sp_hit[]){{.region = "0", 0.1f, 0.3f},
                                                           {.region = "2", 0, 1},
                                                           {.region = "0", 0.2f, 0.21f}},
                                  .hit_count = 3},
    .action_count = 1,
};

static const char *broken_by(game *self, const sp_event *event) {
    switch (event->kind) {
    case SP_EVENT_RESPONSE:
        self->peaked |= event->response.stage == SP_STAGE_PEAK;
        return broken_invariant(&self->regions[event->response.region[0] - '0'], event);
    case SP_EVENT_CYCLE_END:
        return broken_invariant(&self->regions[event->cycle_end.region[0] - '0'], event);
    case SP_EVENT_FORECAST:
        return broken_invariant(&self->regions[event->forecast.region[0] - '0'], event);
    case SP_EVENT_HIT_WINDOW:
        return broken_hit_invariant(&self->hits[event->hit_window.region[0] - '0'],
                                    &event->hit_window);
    case SP_EVENT_FOOTFALL:
        return broken_footfall_invariant(&self->foot, &event->footfall);
    case SP_EVENT_FOOT_OFFSET:
        return broken_offset_invariant(&event->foot_offset, 180);
    case SP_EVENT_PLAY_RATE:
        return broken_rate_invariant(&event->play_rate);
    default:
        return NULL;
    }
}

static void check_event(void *user, const sp_event *event) {
    const char *broken = broken_by(user, event);
    if (broken) {
        FAIL(broken);
    }
}

/* Mostly from 0 to 4, and otherwise one of those that break arithmetic. */
static float number(uint8_t code) {
    static const float wild[] = {FLT_MAX, -FLT_MAX, FLT_MIN, 1e-44f, 1e19f,    -1e7f,
                                 1e-20f,  -1,       1e9f,    1e-6f,  INFINITY, NAN};
    size_t from_end = UINT8_MAX - code;
    return from_end < SPI_COUNT(wild) ? wild[from_end] : (float)code / 60;
}

static bool send(game *self, spi_command command) {
    spi_error error = {""};
    bool accepted = spi_world_run(self->world, &command, &error) == SP_OK;
    if (!accepted) {
        refused_clearly(&error);
    }
    return accepted;
}

/* The times of events may fall only when those of the snapshots do. */
static void forget_times(game *self) {
    for (size_t i = 0; i < SPI_COUNT(self->regions); i++) {
        self->regions[i].time = -INFINITY;
    }
    self->foot.detected_at = -INFINITY;
}

static void send_pose(game *self, double seconds_later) {
    self->time += seconds_later;
    bool accepted =
        send(self, (spi_command){SPI_COMMAND_SNAPSHOT,
                                 .snapshot = {self->time, .positions = self->positions, 6,
                                              .component = self->component, SPI_COMPONENT_COUNT,
                                              self->applied_rate}});
    if (accepted && self->accepted_time - self->time > SPI_LEAP) {
        forget_times(self);
    }
    self->accepted_time = accepted ? self->time : self->accepted_time;
}

static void move(game *self, step s) {
    const float by[] = {(float)(int8_t)s.a / 4, (float)(int8_t)s.b / 4, (float)(int8_t)s.c / 4};
    for (int axis = 0; axis < 3; axis++) {
        if (s.verb == MOVE_COMPONENT) {
            self->component[axis] += by[axis];
        } else {
            self->positions[3 * s.verb + axis] += by[axis];
        }
    }
    send_pose(self, 1.0 / 60);
}

static void set_number(game *self, step s) {
    size_t place = s.a % (6 + SPI_COMPONENT_COUNT + 1);
    if (place < 6) {
        self->positions[place] = number(s.b);
    } else if (place < 6 + SPI_COMPONENT_COUNT) {
        self->component[place - 6] = (double)number(s.b) * number(s.c);
    } else {
        self->applied_rate = number(s.b);
    }
}

static spi_boundary_spec boundary_of(step s) {
    return (spi_boundary_spec){
        .kind = s.a & 15,
        .context = names[s.a >> 4 & 1],
        .montage = s.a >> 5 & 1,
        .regions = names,
        .region_count = s.a >> 6 & 1,
        .hold_open = s.a >> 7,
        .play_rate = number(s.b),
        .blend_in = s.c % 2 ? number(s.c) : 0,
        .position = s.c % 2 ? 0 : number(s.c),
        .loop_length = s.c % 3 == 2 ? number(s.c / 2) : 0,
    };
}

static void take_step(game *self, step s) {
    s.verb %= VERB_COUNT;
    switch (s.verb) {
    case SET_NUMBER:
        set_number(self, s);
        break;
    case WAIT:
        send_pose(self, number(s.a) / 8);
        break;
    case BOUNDARY:
        send(self, (spi_command){SPI_COMMAND_BOUNDARY, .boundary = boundary_of(s)});
        break;
    case ASK_RATE:
        send(self, (spi_command){SPI_COMMAND_LOCOMOTION,
                                 .locomotion = {100 * number(s.a), number(s.b), 0, number(s.c)}});
        break;
    case END_TICK:
        spi_world_end_tick(self->world);
        break;
    case RESET:
        send(self, (spi_command){SPI_COMMAND_RESET});
        self->foot = (foot_history){0};
        self->time = number(s.a);
        break;
    default:
        move(self, s);
    }
}

static bool run(const uint8_t *bytes, size_t size) {
    game self = {.component = {0, 0, 0, 0, 0, 0, 1, 1, 1, 1}, .applied_rate = 1};
    self.world = spi_world_create(&(spi_world_options){.sink = {check_event, &self}});
    spi_error error;
    REQUIRE(spi_world_define_profile(self.world, &profile, &error) == SP_OK);
    send(&self, (spi_command){SPI_COMMAND_OPEN, .open = {"p"}});
    for (size_t at = 0; at + sizeof(step) <= size; at += sizeof(step)) {
        take_step(&self, (step){bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]});
    }
    send(&self, (spi_command){SPI_COMMAND_CLOSE});
    for (size_t i = 0; i < SPI_COUNT(self.regions); i++) {
        REQUIRE(self.regions[i].stage == SPI_STAGE_REST && self.hits[i].open == 0);
    }
    spi_world_destroy(self.world);
    return self.peaked;
}

static void add_step(spi_buffer *out, step s) {
    REQUIRE(spi_buffer_append(out, &s, sizeof s));
}

/* A punch, played twice so that it is learned, and then a few strides. */
static void make_seeds(seed_sink sink) {
    spi_buffer out = {0};
    for (int frame = 0; frame < 180; frame++) {
        double angle = 2 * M_PI * frame / 30;
        if (frame == 0 || frame == 30) {
            add_step(&out, (step){BOUNDARY, SPI_START_ACTION | 1 << 4, 60});
        }
        add_step(&out, (step){frame < 60 ? MOVE_HAND : MOVE_FOOT, (uint8_t)lround(20 * sin(angle)),
                              0, (uint8_t)lround(fmax(sin(angle), 0) * 12 * cos(angle))});
    }
    add_step(&out, (step){ASK_RATE, 90, 60});
    seed_with_buffer(sink, &out);
}

const fuzz_target fuzz_analyzer = {"analyzer", run, make_seeds};
