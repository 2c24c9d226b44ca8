#include "connection.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#ifdef _WIN32
#include <windows.h>
#endif

/* Replies come in order. So a character that only asks for a play rate, last in each frame, gets an
 * answer that marks the end of that frame's events. */
static const uint64_t MARKER = UINT64_MAX;

enum {
    PATIENCE_SECONDS = 30
};

static _Noreturn void fail(const connection *link, const char *message) {
    fprintf(stderr, "duel: %s\n", message);
    sp_disconnect(link->sp);
    exit(EXIT_FAILURE);
}

void connection_check(const connection *link, sp_status status) {
    if (status != SP_OK) {
        fail(link, sp_last_error(link->sp));
    }
}

void connection_open(connection *link, const char *address, double delay) {
    sp_client *sp = sp_connect(SP_WITH(sp_options, .address = address));
    *link = (connection){.sp = sp, .delay = delay};
    if (!sp) {
        fail(link, "there is no memory for a client");
    }
    sp_profile *idle = SP_WITH(sp_profile, .name = "marker", .flags = SP_PROFILE_DISABLE_SIGNALS);
    connection_check(link, sp_define_profile(sp, idle));
    connection_check(link, sp_open(sp, MARKER, SP_WITH(sp_session, .profile = idle->name)));
}

void connection_close(connection *link) {
    sp_disconnect(link->sp);
}

static void pause_briefly(void) {
#ifdef _WIN32
    SwitchToThread(); /* the shortest Sleep may last 16 ms */
#else
    nanosleep(&(struct timespec){.tv_nsec = 50000}, NULL);
#endif
}

static sp_event await_event(const connection *link) {
    time_t deadline = time(NULL) + PATIENCE_SECONDS;
    sp_event event;
    while (!sp_poll(link->sp, &event, 1, sizeof event)) {
        if (time(NULL) > deadline) {
            fail(link, "the server does not answer");
        }
        pause_briefly();
    }
    return event;
}

static void keep_hit(connection *link, sp_hit_window window) {
    if (link->hit_count == MAX_HIT_EVENTS) {
        fail(link, "a frame has too many hit windows");
    }
    window.region = window.context = "";
    link->hits[link->hit_count++] = window;
}

static bool has_had_a_server(const connection *link) {
    sp_state state = SP_DEFAULT(sp_state);
    return sp_get_state(link->sp, &state) == SP_OK && state.ticks_answered > 0;
}

static void hold_back(connection *link, double now, sp_event event) {
    switch (event.kind) {
    case SP_EVENT_RESPONSE:
        event.response.region = event.response.context = "";
        break;
    case SP_EVENT_FORECAST:
        event.forecast.region = event.forecast.context = "";
        break;
    case SP_EVENT_HIT_WINDOW:
        keep_hit(link, event.hit_window);
        return;
    case SP_EVENT_CUT_OFF:
        if (!has_had_a_server(link)) {
            fail(link, event.problem.message);
        }
        return;
    case SP_EVENT_REFUSAL:
    case SP_EVENT_DISCONNECTED:
        fail(link, event.problem.message);
    default:
        return;
    }
    if (link->sent - link->received == MAX_IN_FLIGHT) {
        fail(link, "too many events are in flight");
    }
    link->in_flight[link->sent++ % MAX_IN_FLIGHT] =
        (struct delayed_event){now + link->delay, event};
}

void connection_flush(connection *link, double now) {
    sp_locomotion *standing = SP_WITH(sp_locomotion, .speed = 0);
    connection_check(link, sp_request_play_rate(link->sp, MARKER, standing));
    connection_check(link, sp_flush(link->sp));
    link->hit_count = link->hits_polled = 0;
    for (sp_event event; (event = await_event(link)).kind != SP_EVENT_PLAY_RATE;) {
        hold_back(link, now, event);
    }
}

bool connection_poll(connection *link, double now, sp_event *event) {
    const double rounding = 1e-9; /* a delay of whole frames must not slip to the next */
    const struct delayed_event *next = &link->in_flight[link->received % MAX_IN_FLIGHT];
    if (link->received == link->sent || next->due > now + rounding) {
        return false;
    }
    *event = next->event;
    link->received++;
    return true;
}

bool connection_poll_hit(connection *link, sp_hit_window *window) {
    if (link->hits_polled == link->hit_count) {
        return false;
    }
    *window = link->hits[link->hits_polled++];
    return true;
}
