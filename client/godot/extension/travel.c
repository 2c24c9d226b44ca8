#include "client/godot/extension/travel.h"

/* A teleport outgrows the last step by so many body heights, and so many more a second. */
#define LEAP 0.25f
#define LEAP_SPEED 6.0f
#define LEAST_RESIZE 0.1f
#define GENTLE_TURN 0.2f /* radians in a tick */
#define STILL 0.01f      /* body heights a second */
#define ROUGHNESS_KEPT 0.95f

static void time_step(spi_gd_timing *timing, float speed) {
    timing->roughness = timing->roughness * ROUGHNESS_KEPT + fabsf(speed - timing->speed);
    timing->speed = speed;
}

/* A game moves its characters in each frame or in each physics tick, and nothing says which. Timed
 * by the wrong clock, a steady walk would seem to stop and leap, so the steadier speed is taken. */
static float speed_of(spi_gd_travel *travel, float distance, double seconds, double ticked) {
    time_step(&travel->by_frames, distance / (float)seconds);
    if (ticked > 0 || distance > 0) {
        time_step(&travel->by_ticks, distance / (float)(ticked > 0 ? ticked : seconds));
    } else {
        time_step(&travel->by_ticks, travel->by_ticks.speed);
    }
    bool ticks = travel->by_ticks.roughness < travel->by_frames.roughness;
    travel->judders =
        ticks && !spi_gd_ask_bool(spi_gd.singleton, spi_gd.Engine_is_in_physics_frame);
    return ticks ? travel->by_ticks.speed : travel->by_frames.speed;
}

/* Ticks are counted in a pause too, so no more are believed than fit the frame. */
static double count_ticks(spi_gd_travel *travel, double seconds, double length) {
    int64_t tick = spi_gd_ask_int(spi_gd.singleton, spi_gd.Engine_get_physics_frames);
    double count = (double)(tick - travel->tick);
    travel->tick = tick;
    return length > 0 ? fmin(count, floor(seconds / length) + 1) : 0;
}

/* A body that has never met a floor may not be looking for one, and so says nothing. */
static void ask_body(spi_gd_travel *travel, double seconds) {
    spi_gd_object body = spi_gd_to_object(&travel->body);
    bool on_floor = body && spi_gd_ask_bool(body, spi_gd.CharacterBody3D_is_on_floor);
    travel->has_stood = body && (travel->has_stood || on_floor);
    travel->footing = travel->has_stood ? SP_FOOTING_AIR : SP_FOOTING_UNKNOWN;
    if (on_floor) {
        spi_gd_vector velocity;
        SPI_GD_CALL(body, CharacterBody3D_get_platform_velocity, &velocity, NULL);
        travel->carried = spi_gd_add(travel->carried, spi_gd_times(velocity, (float)seconds));
        travel->footing = SP_FOOTING_GROUND;
    }
}

static sp_component component_of(const spi_gd_transform *placed) {
    spi_gd_turn turn = spi_gd_rotation_of(placed);
    spi_gd_vector scale = spi_gd_scale_of(placed);
    return (sp_component){{placed->origin.x, placed->origin.y, placed->origin.z},
                          {turn.x, turn.y, turn.z, turn.w},
                          {scale.x, scale.y, scale.z}};
}

/* `a`, and `b` times `factor`, number by number. */
static spi_gd_transform plus(spi_gd_transform a, const spi_gd_transform *b, float factor) {
    for (int i = 0; i < 3; i++) {
        a.rows[i] = spi_gd_add(a.rows[i], spi_gd_times(b->rows[i], factor));
    }
    a.origin = spi_gd_add(a.origin, spi_gd_times(b->origin, factor));
    return a;
}

/* No foot could be held against a body that stands for a frame or two and then leaps. So the world
 * is shown a steady path through the middle of those leaps, and the legs take up the difference. */
static void steady(spi_gd_travel *travel, const spi_gd_transform *shown, double ticks) {
    if (ticks > 0) {
        spi_gd_transform change = plus(*shown, &travel->shown, -1);
        if (spi_gd_length(change.rows[0]) > GENTLE_TURN * spi_gd_length(shown->rows[0])) {
            change = (spi_gd_transform){.origin = change.origin};
        }
        travel->change = plus((spi_gd_transform){0}, &change, 1 / (float)ticks);
    }
    double share =
        spi_gd_ask_float(spi_gd.singleton, spi_gd.Engine_get_physics_interpolation_fraction);
    travel->placed = plus(*shown, &travel->change, (float)share - 0.5f);
    spi_gd_transform from_world = spi_gd_invert(shown);
    travel->to_shown = spi_gd_compose(&from_world, &travel->placed);
}

static bool leaps(const spi_gd_travel *travel, float length, float size, double seconds) {
    float size_before = spi_gd_length(travel->shown.rows[1]);
    float leap = travel->height * size * (LEAP + LEAP_SPEED * (float)seconds);
    return length > 2 * travel->last_step + leap ||
           fabsf(size - size_before) > LEAST_RESIZE * size_before;
}

bool spi_gd_travel_move(spi_gd_travel *travel, spi_gd_object node, spi_gd_transform shown,
                        double seconds, bool teleported) {
    double tick_length = spi_gd_ask_float(node, spi_gd.Node_get_physics_process_delta_time);
    double ticks = count_ticks(travel, seconds, tick_length);
    double ticked = ticks * tick_length;
    bool interpolated = spi_gd_ask_bool(node, spi_gd.Node_is_physics_interpolated_and_enabled);
    ask_body(travel, interpolated ? seconds : ticked);
    shown.origin = spi_gd_subtract(shown.origin, travel->carried);

    spi_gd_vector step = spi_gd_subtract(shown.origin, travel->shown.origin);
    float length = travel->begun ? spi_gd_length(step) : 0;
    float size = spi_gd_length(shown.rows[1]);
    teleported =
        travel->begun && (teleported || leaps(travel, length, size, fmax(seconds, ticked)));
    travel->last_step = length > 0 || ticks > 0 ? length : travel->last_step;
    travel->judders = false;
    if (travel->begun && !teleported) {
        step.y = 0;
        float speed = speed_of(travel, spi_gd_length(step), seconds, ticked);
        travel->speed = speed > STILL * travel->height * size ? speed : 0;
        travel->has_moved = travel->has_moved || travel->speed > 0;
    }
    travel->placed = shown;
    travel->judders = travel->judders && size > 0;
    if (travel->judders) {
        steady(travel, &shown, ticks);
    } else {
        travel->change = (spi_gd_transform){0};
    }
    travel->component = component_of(&travel->placed);
    travel->shown = shown;
    travel->begun = true;
    return teleported;
}
