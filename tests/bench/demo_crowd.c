#include <string.h>

#include "client/cli/load/clip_loop.h"
#include "client/sdk/hooks.h"
#include "tests/bench/probe.h"

enum {
    PATIENCE_MS = 60000
};

static void check(sp_client *client, sp_status status) {
    if (status != SP_OK) {
        give_up(sp_last_error(client));
    }
}

static void take_events(sp_client *client) {
    sp_event events[1024];
    size_t count = SPI_COUNT(events);
    while (count == SPI_COUNT(events)) {
        count = sp_poll(client, events, SPI_COUNT(events), sizeof *events);
        for (const sp_event *event = events; event < events + count; event++) {
            if (event->kind == SP_EVENT_REFUSAL || event->kind == SP_EVENT_DISCONNECTED) {
                give_up(event->problem.message);
            }
        }
    }
}

static void end_frame(sp_client *client) {
    check(client, sp_flush(client));
    if (spi_client_tick_counts(client).sent == 0) { /* in process, where no tick is sent */
        take_events(client);
    }
    while (spi_client_tick_counts(client).answered < spi_client_tick_counts(client).sent) {
        need(spi_client_wait(client, PATIENCE_MS), "the server does not answer");
        take_events(client);
    }
}

void play_game(const char *address, size_t characters, size_t frames) {
    spi_clip_setup setup = {0};
    spi_clip_loop loop = {0};
    spi_error error = {0};
    need(spi_clip_setup_open(&setup, &(spi_clip_setup_source){0}, &error) &&
             spi_clip_loop_sample(&loop, &setup, HERTZ, &error),
         error.message);
    sp_client *client = strcmp(address, "in-process") == 0
                            ? sp_connect(SP_WITH(sp_options, .flags = SP_CONNECT_IN_PROCESS))
                            : spi_client_connect(SP_WITH(sp_options, .address = address),
                                                 &(spi_client_hooks){.never_reconnect = true});
    check(client, spi_clip_setup_define(&setup, client));
    for (size_t i = 0; i < characters; i++) {
        check(client, sp_open(client, i, SP_WITH(sp_session, .profile = setup.profile->name)));
    }
    end_frame(client);
    for (size_t frame = 0; frame < frames; frame++) {
        for (size_t i = 0; i < characters; i++) {
            check(client,
                  spi_clip_loop_step(&loop, client, i, spi_clip_loop_place(&loop, i), frame));
        }
        end_frame(client);
    }
    sp_disconnect(client);
    spi_clip_loop_free(&loop);
    spi_clip_setup_close(&setup);
}
