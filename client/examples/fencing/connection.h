/* A connection to Sixphase that is slow in game time.
 *
 * A game would flush and poll once a frame, and never wait. This waits for each frame's reply, then
 * holds its events back until the game's clock has run on by the delay. So a duel takes no real
 * time, and ends the same on a busy machine. The delay stands for the whole round trip; there is no
 * jitter and no loss. Hit windows are not held back, since the SDK tells them itself. Any failure
 * ends the program with a message. */
#ifndef FENCING_CONNECTION_H
#define FENCING_CONNECTION_H

#include <stdbool.h>

#include <sixphase.h>

enum {
    HERTZ = 60,
    MAX_IN_FLIGHT = 256,
    MAX_HIT_EVENTS = 2 * SP_MAX_HITS, /* in one frame */
};

typedef struct connection {
    sp_client *sp;
    double delay; /* seconds */
    struct delayed_event {
        double due;
        sp_event event;
    } in_flight[MAX_IN_FLIGHT]; /* a ring */
    size_t sent;
    size_t received;
    sp_hit_window hits[MAX_HIT_EVENTS]; /* of the last frame */
    size_t hit_count;
    size_t hits_polled;
} connection;

void connection_open(connection *link, const char *address, double delay);
void connection_close(connection *link);

/* Takes the result of any call on `link->sp`. */
void connection_check(const connection *link, sp_status status);

/* Stands in for sp_flush. */
void connection_flush(connection *link, double now);

/* Stands in for sp_poll, for responses and forecasts. Their names are "", since the SDK's strings
 * do not outlast the delay. Returns false when no more are due. */
bool connection_poll(connection *link, double now, sp_event *event);

/* The same for the hit windows of the frame that was last flushed. */
bool connection_poll_hit(connection *link, sp_hit_window *window);

#endif
