#include "client/cli/play/link.h"

#include <math.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/system/sleep.h"
#include "client/sdk/local/tap.h"

/* In seconds. */
static const double PATIENCE = 5; /* for which the server may owe a reply */
static const double LONGEST_WAIT = 0.1;

void spi_link_fail(spi_link *link, const char *format, ...) {
    if (!link->failed) {
        va_list arguments;
        va_start(arguments, format);
        spi_fail_with_list(link->error, format, arguments);
        va_end(arguments);
    }
    link->failed = true;
}

static bool is_in_process(const spi_link *link) {
    return !link->remote->address;
}

static void take_event(spi_link *link, const sp_event *event) {
    if (event->kind == SP_EVENT_DISCONNECTED) {
        spi_link_fail(link, "%s%s", link->ticks_answered ? "the server was lost: " : "",
                      event->problem.message);
    } else if (event->kind == SP_EVENT_REFUSAL) {
        spi_link_fail(link, "%s%s",
                      is_in_process(link) ? "" : "the server refused: ", event->problem.message);
    } else if (!link->take(link->user, event)) {
        spi_link_fail(link, "there is no memory for the events");
    }
}

/* Returns how many ticks are still unanswered. */
static uint64_t take_events(spi_link *link) {
    sp_event events[64];
    for (size_t count = SPI_COUNT(events); count == SPI_COUNT(events);) {
        count = sp_poll(link->client, events, SPI_COUNT(events), sizeof events[0]);
        for (size_t i = 0; i < count; i++) {
            take_event(link, &events[i]);
        }
    }
    spi_tick_counts ticks = spi_client_tick_counts(link->client);
    if (ticks.answered > link->ticks_answered) {
        link->ticks_answered = ticks.answered;
        link->owed_since = spi_clock_seconds();
    }
    return ticks.sent - ticks.answered;
}

void spi_link_wait(spi_link *link, double due, uint64_t allowed) {
    for (;;) {
        /* Read first, so that a pause of our own is not blamed on the server. */
        double now = spi_clock_seconds();
        uint64_t unanswered = take_events(link);
        if (unanswered > 0 && now - link->owed_since > PATIENCE) {
            spi_link_fail(link, "the server at %s has not answered for %g s",
                          spi_remote_address(link->remote), PATIENCE);
        }
        if (link->failed || (now >= due && unanswered <= allowed)) {
            return;
        }
        double seconds = now < due ? fmin(due - now, LONGEST_WAIT) : LONGEST_WAIT;
        if (is_in_process(link)) {
            spi_sleep(seconds);
        } else {
            spi_client_wait(link->client, (int)ceil(seconds * 1000));
        }
    }
}

static void finish_local_reply(spi_link *link) {
    spi_buffer *encoded = &link->reply.encoded;
    if (!spi_local_reply_finish(&link->reply)) {
        spi_link_fail(link, "there is no memory for a reply");
    } else if (link->reply_hook) {
        link->reply_hook(link->user, encoded->bytes, encoded->size);
    }
    spi_buffer_clear(encoded);
}

void spi_link_send(spi_link *link, sp_status queued) {
    if (spi_client_tick_counts(link->client).sent == link->ticks_answered) {
        link->owed_since = spi_clock_seconds();
    }
    sp_status status = queued == SP_OK ? sp_flush(link->client) : queued;
    if (status == SP_DISCONNECTED) {
        take_events(link); /* its event knows the cause */
    }
    if (status != SP_OK) {
        spi_link_fail(link, "%s", sp_last_error(link->client));
    } else if (is_in_process(link)) {
        finish_local_reply(link);
    }
}

bool spi_link_open(spi_link *link) {
    if (is_in_process(link)) {
        spi_sink tap = spi_local_reply_sink(&link->reply);
        link->client = spi_client_connect_tapped(&tap);
    } else {
        sp_options options = {.size = sizeof options};
        spi_remote_fill_options(link->remote, &options);
        link->client = spi_client_connect(&options, &(spi_client_hooks){.never_reconnect = true});
    }
    return link->client || spi_fail(link->error, "there is no memory for a client");
}

void spi_link_hear_replies(spi_link *link, spi_reply_hook *hook) {
    if (is_in_process(link)) {
        link->reply_hook = hook;
    } else {
        spi_client_set_reply_hook(link->client, hook, link->user);
    }
}

bool spi_link_close(spi_link *link) {
    sp_disconnect(link->client);
    link->client = NULL;
    spi_buffer_free(&link->reply.encoded);
    return !link->failed;
}
