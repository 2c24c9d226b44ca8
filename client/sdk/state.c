/* How a client stands: for the game, and for tools that wait on it. */
#include <math.h>

#include "client/sdk/client.h"
#include "client/sdk/sized.h"

sp_status sp_get_state(sp_client *client, sp_state *state) {
    sp_state own;
    if (!client || !spi_sized_read(SPI_LAYOUT(sp_state), state, &own, &client->error)) {
        return SP_BAD_COMMAND;
    }
    const spi_stream *stream = &client->stream;
    own = (sp_state){
        .size = state->size,
        .connection = client->connection,
        .ticks_sent = stream->ticks.sent,
        .ticks_answered = stream->ticks.answered,
        .ticks_in_flight = stream->ticks.sent - spi_stream_reached(stream),
        .reconnects = client->recovery.reconnects,
        .poses_dropped = client->poses_dropped,
        .local_rates = client->rates.answered_locally,
        .cause = stream->cause.message,
    };
    spi_sized_copy(state, own.size, &own, sizeof own);
    return SP_OK;
}

spi_tick_counts spi_client_tick_counts(const sp_client *client) {
    return client->stream.ticks;
}

bool spi_client_ready(const sp_client *client, struct pollfd *descriptor) {
    const spi_stream *stream = &client->stream;
    *descriptor = stream->channel ? spi_channel_pollfd(stream->channel) : (struct pollfd){.fd = -1};
    if (stream->phase == SPI_STREAM_OVER) {
        return client->reported != SP_CONNECTION_ENDED;
    }
    return spi_tidings_wait(&client->tidings) || spi_rates_due(&client->rates) ||
           stream->inbox.more || stream->inbox.read < stream->inbox.replies.size ||
           spi_recovery_rest(client) <= 0;
}

bool spi_client_wait(sp_client *client, int milliseconds) {
    double left = milliseconds < 0 ? INFINITY : (double)milliseconds;
    struct pollfd descriptor;
    while (!spi_client_ready(client, &descriptor)) {
        if (client->connection == SP_CONNECTION_ENDED || left < 0) {
            return false;
        }
        double rest = fmax(ceil(spi_recovery_rest(client) * 1000), 0);
        int ready = poll(&descriptor, 1, (int)fmin(left, rest));
        if (ready != 0) {
            return ready > 0;
        }
        left = rest < left ? left - rest : -1;
    }
    return true;
}
