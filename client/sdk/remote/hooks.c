#include "client/sdk/hooks.h"

#include <math.h>

#include "client/sdk/remote/remote.h"

sp_client *spi_client_connect(const sp_options *options, const spi_client_hooks *hooks) {
    return spi_client_create(options, hooks);
}

void spi_client_set_reply_hook(sp_client *client, spi_reply_hook *hook, void *user) {
    if (client->remote) {
        client->remote->reply_hook = hook;
        client->remote->reply_hook_user = user;
    }
}

spi_tick_counts spi_client_tick_counts(const sp_client *client) {
    return client->remote ? client->remote->stream.ticks : (spi_tick_counts){0};
}

bool spi_client_ready(const sp_client *client, struct pollfd *descriptor) {
    const spi_remote_backend *remote = client->remote;
    const spi_stream *stream = remote ? &remote->stream : NULL;
    *descriptor = stream && stream->channel ? spi_channel_pollfd(stream->channel)
                                            : (struct pollfd){.fd = SPI_NO_FD};
    if (client->timelines.events.count + client->events.count > 0) {
        return true;
    }
    if (client->ended || !remote) {
        return client->ended && client->reported != SP_CONNECTION_ENDED;
    }
    return stream->phase == SPI_STREAM_OVER || stream->inbox.more ||
           stream->inbox.read < stream->inbox.replies.size || spi_recovery_rest(remote) <= 0 ||
           (remote->connection == SP_CONNECTION_CUT_OFF && remote->pending_rates.size > 0);
}

bool spi_client_wait(sp_client *client, int milliseconds) {
    double left = milliseconds < 0 ? INFINITY : (double)milliseconds;
    struct pollfd descriptor;
    while (!spi_client_ready(client, &descriptor)) {
        if (client->ended || !client->remote || left < 0) {
            return false;
        }
        double rest = fmax(ceil(spi_recovery_rest(client->remote) * 1000), 0);
        int ready = spi_system_wait(descriptor, (int)fmin(left, rest));
        if (ready != 0) {
            return ready > 0;
        }
        left = rest < left ? left - rest : -1;
    }
    return true;
}
