#include "client/godot/extension/signals.h"

#include "base/memory.h"

typedef enum signal {
    FOOTSTEP,
    FOOT_LIFTED,
    STAGE_ENTERED,
    STRIKE_FORECAST,
    STRIKE_WITHDRAWN,
    SIGNAL_COUNT
} signal;

static spi_gd_name names[SIGNAL_COUNT];

void spi_gd_signals_begin(void) {
    static const char *const TEXTS[SIGNAL_COUNT] = {"footstep", "foot_lifted", "stage_entered",
                                                    "strike_forecast", "strike_withdrawn"};
    for (size_t i = 0; i < SIGNAL_COUNT; i++) {
        names[i] = spi_gd_name_new(TEXTS[i]);
    }
}

void spi_gd_signals_end(void) {
    for (size_t i = 0; i < SIGNAL_COUNT; i++) {
        spi_gd_name_free(&names[i]);
    }
}

static bool is_heard(const spi_gd_signals *signals, signal which) {
    GDExtensionBool heard = 0;
    SPI_GD_CALL(signals->node, Object_has_connections, &heard, &names[which]);
    return heard != 0;
}

#define DEFER(node, method, ...)                                                                   \
    do {                                                                                           \
        spi_gd_variant arguments[] = {spi_gd_from_name(method), __VA_ARGS__};                      \
        spi_gd_defer(node, arguments, SPI_COUNT(arguments));                                       \
    } while (0)

#define EMIT(signals, which, ...)                                                                  \
    DEFER((signals)->node, "emit_signal", spi_gd_from_held_name(names[which]), __VA_ARGS__)

static spi_gd_variant in_world(const spi_gd_signals *signals, const double position[3]) {
    spi_gd_vector place = {(float)position[0], (float)position[1], (float)position[2]};
    return spi_gd_from_vector(spi_gd_add(place, signals->carried));
}

void spi_gd_tell_footfall(const spi_gd_signals *signals, const sp_footfall *fall) {
    if (fall->down && is_heard(signals, FOOTSTEP)) {
        EMIT(signals, FOOTSTEP, spi_gd_from_name(fall->foot), in_world(signals, fall->position),
             spi_gd_from_int(fall->kind), spi_gd_from_float(fall->strength));
    } else if (!fall->down && is_heard(signals, FOOT_LIFTED)) {
        EMIT(signals, FOOT_LIFTED, spi_gd_from_name(fall->foot), in_world(signals, fall->position));
    }
}

static void tell_stage(const spi_gd_signals *signals, const sp_response *response) {
    if (is_heard(signals, STAGE_ENTERED)) {
        EMIT(signals, STAGE_ENTERED, spi_gd_from_name(response->region),
             spi_gd_from_int(response->stage), spi_gd_from_float(response->strength),
             spi_gd_from_vector(spi_gd_vector_of(response->direction)));
    }
}

static void tell_forecast(const spi_gd_signals *signals, const sp_forecast *forecast) {
    if (!forecast->withdrawn && is_heard(signals, STRIKE_FORECAST)) {
        EMIT(signals, STRIKE_FORECAST, spi_gd_from_name(forecast->context),
             spi_gd_from_name(forecast->region), spi_gd_from_int(forecast->strike),
             spi_gd_from_float(forecast->peak_time - signals->time),
             spi_gd_from_float(forecast->strength));
    } else if (forecast->withdrawn && is_heard(signals, STRIKE_WITHDRAWN)) {
        EMIT(signals, STRIKE_WITHDRAWN, spi_gd_from_name(forecast->context),
             spi_gd_from_name(forecast->region), spi_gd_from_int(forecast->strike));
    }
}

/* The script is told how far through the frame it happened, from 0 to 1. */
static void tell_hit_window(const spi_gd_signals *signals, const sp_hit_window *window) {
    double share = fmax(0, fmin(1, 1 - (signals->time - window->time) / signals->seconds));
    if (!window->open) {
        DEFER(signals->node, "_close_window", spi_gd_from_int(signals->session),
              spi_gd_from_int((int64_t)window->montage), spi_gd_from_int(window->hit),
              spi_gd_from_float(share), spi_gd_from_bool(window->cut_short));
        return;
    }
    spi_gd_variant facts = spi_gd_new_dictionary();
    spi_gd_put(&facts, "clip", spi_gd_from_name(window->context));
    spi_gd_put(&facts, "play", spi_gd_from_int((int64_t)window->montage));
    spi_gd_put(&facts, "hit", spi_gd_from_int(window->hit));
    spi_gd_put(&facts, "lap", spi_gd_from_int(window->lap));
    spi_gd_put(&facts, "region", spi_gd_from_name(window->region));
    spi_gd_put(&facts, "position", in_world(signals, window->position));
    spi_gd_put(&facts, "direction", spi_gd_from_vector(spi_gd_vector_of(window->direction)));
    spi_gd_put(&facts, "strength", spi_gd_from_float(window->strength));
    DEFER(signals->node, "_open_window", spi_gd_from_int(signals->session), facts,
          spi_gd_from_float(share));
}

void spi_gd_tell_event(const spi_gd_signals *signals, const sp_event *event) {
    switch (event->kind) {
    case SP_EVENT_RESPONSE:
        tell_stage(signals, &event->response);
        break;
    case SP_EVENT_FORECAST:
        tell_forecast(signals, &event->forecast);
        break;
    case SP_EVENT_HIT_WINDOW:
        tell_hit_window(signals, &event->hit_window);
        break;
    case SP_EVENT_DISCONNECTED:
        spi_gd_tell(signals->node, "_stop");
        break;
    default:
        break;
    }
}

void spi_gd_tell_swing(const spi_gd_signals *signals, const spi_gd_play *play) {
    DEFER(signals->node, "_swing", spi_gd_from_int(signals->session),
          spi_gd_from_int((int64_t)play->montage), spi_gd_from_held_name(play->shown->name),
          spi_gd_from_float(play->from), spi_gd_from_float(play->to));
}

void spi_gd_tell(spi_gd_object node, const char *method) {
    spi_gd_variant name = spi_gd_from_name(method);
    spi_gd_defer(node, &name, 1);
}
