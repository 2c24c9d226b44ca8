#include "client/godot/extension/travel.h"

/* A step is a teleport if it outgrows the last by this many body heights, and this many a second.
 */
#define LEAP 0.25f
#define LEAP_SPEED 6.0f
#define LEAST_RESIZE 0.1
#define STILL 0.01f /* body heights a second */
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
    return travel->by_ticks.roughness < travel->by_frames.roughness ? travel->by_ticks.speed
                                                                    : travel->by_frames.speed;
}

/* Ticks are counted in a pause too, so no more are believed than fit the frame. */
static double seconds_ticked(spi_gd_travel *travel, spi_gd_object node, double seconds) {
    int64_t tick = spi_gd_ask_int(spi_gd.singleton, spi_gd.Engine_get_physics_frames);
    double length = spi_gd_ask_float(node, spi_gd.Node_get_physics_process_delta_time);
    double count = (double)(tick - travel->tick);
    travel->tick = tick;
    return length > 0 ? length * fmin(count, floor(seconds / length) + 1) : 0;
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

bool spi_gd_travel_move(spi_gd_travel *travel, spi_gd_object node, spi_gd_transform shown,
                        double seconds, bool teleported) {
    double ticked = seconds_ticked(travel, node, seconds);
    bool interpolated = spi_gd_ask_bool(node, spi_gd.Node_is_physics_interpolated_and_enabled);
    ask_body(travel, interpolated ? seconds : ticked);
    shown.origin = spi_gd_subtract(shown.origin, travel->carried);

    spi_gd_vector step = spi_gd_subtract(shown.origin, travel->placed.origin);
    double size_before = travel->component.scale[1];
    travel->placed = shown;
    travel->component = component_of(&shown);
    if (!travel->begun) {
        travel->begun = true;
        return false;
    }
    float height = travel->height * (float)fabs(travel->component.scale[1]);
    float length = spi_gd_length(step);
    float leap = height * (LEAP + LEAP_SPEED * (float)fmax(seconds, ticked));
    teleported = teleported || length > 2 * travel->last_step + leap ||
                 fabs(travel->component.scale[1] - size_before) > LEAST_RESIZE * fabs(size_before);
    travel->last_step = length > 0 || ticked > 0 ? length : travel->last_step;
    if (!teleported) {
        step.y = 0;
        float speed = speed_of(travel, spi_gd_length(step), seconds, ticked);
        travel->speed = speed > STILL * height ? speed : 0;
        travel->has_moved = travel->has_moved || travel->speed > 0;
    }
    return teleported;
}
