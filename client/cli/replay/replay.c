#include "client/cli/replay/replay.h"

#include <inttypes.h>
#include <string.h>

#include "base/system/files.h"
#include "client/channel/channel.h"

enum {
    CHUNK_SIZE = 64 << 10,
    PATIENCE_SECONDS = 30,
};

/* Returns SPI_READ_HUNGRY only at the file's end. */
static spi_recording_step read_next(spi_replay *replay, spi_error *error) {
    spi_buffer *input = &replay->reader.input;
    for (;;) {
        spi_recording_step step = spi_recording_read(&replay->reader, error);
        if (step != SPI_READ_HUNGRY || feof(replay->file)) {
            return step;
        }
        uint8_t *room = spi_buffer_reserve(input, CHUNK_SIZE);
        input->size += room ? fread(room, 1, CHUNK_SIZE, replay->file) : 0;
        if (!room || ferror(replay->file)) {
            spi_fail(error, "%s",
                     room ? spi_file_failure() : "there is no memory to read the recording");
            return SPI_READ_FAILED;
        }
    }
}

bool spi_replay_open(spi_replay *replay, const char *path, spi_error *error) {
    replay->file = spi_file_open(path);
    if (!replay->file) {
        return spi_fail(error, "%s", spi_file_failure());
    }
    spi_recording_step step = read_next(replay, error);
    if (step == SPI_READ_HUNGRY) {
        spi_fail(error, "the file ends before its header does, so there is nothing to replay");
    }
    return step == SPI_READ_HEADER;
}

/* Whether the server ended the world for what the tick held, rather than for its own reasons. */
static bool blames_tick(const spi_call_status *status) {
    return status->from_server &&
           (status->code == SPI_GRPC_INTERNAL || status->code == SPI_GRPC_RESOURCE_EXHAUSTED);
}

/* Leaves `reply` absent if the server refuses the tick. */
static bool exchange(spi_replay *replay, spi_channel *channel, spi_call *call,
                     spi_recorded_bytes *reply, spi_error *error) {
    spi_recorded_bytes tick = replay->reader.tick.tick;
    if (!spi_call_send(call, tick.data, tick.size)) {
        return spi_fail(error, "there is no memory to send a tick");
    }
    while (!spi_call_receive(call, &reply->data, &reply->size)) {
        const spi_call_status *status = spi_call_get_status(call);
        if (status && blames_tick(status)) {
            replay->refusal = status->error;
            return true;
        }
        if (status) {
            return spi_fail(error, "%s%s",
                            status->from_server ? "the server ended the world: " : "",
                            status->error.message);
        }
        if (!spi_channel_wait(channel, PATIENCE_SECONDS * 1000) && !spi_call_get_status(call)) {
            return spi_fail(error, "the server did not answer in %d s", PATIENCE_SECONDS);
        }
    }
    reply->data = reply->size > 0 ? reply->data : (const uint8_t *)"";
    return true;
}

static bool judge(spi_replay *replay, spi_recorded_bytes reply, spi_error *error) {
    spi_difference difference = {0};
    bool compared = spi_find_difference(&replay->reader.header, &replay->reader.tick, reply,
                                        &difference, error);
    replay->ticks += compared;
    if (compared && difference.field[0] && replay->different_ticks++ == 0) {
        replay->first_different_tick = replay->ticks;
        replay->difference = difference;
    } else {
        spi_difference_free(&difference);
    }
    return compared;
}

static bool run_ticks(spi_replay *replay, spi_channel *channel, spi_call *call, spi_error *error) {
    for (;;) {
        spi_recording_step step = read_next(replay, error);
        if (step != SPI_READ_TICK) {
            replay->cut_off = step == SPI_READ_HUNGRY;
            return step != SPI_READ_FAILED;
        }
        spi_recorded_bytes reply = {0};
        if (!exchange(replay, channel, call, &reply, error) || !judge(replay, reply, error)) {
            spi_error_locate(error, "tick %" PRIu64, replay->ticks + 1);
            return false;
        }
        if (!reply.data && replay->reader.tick.reply.data) {
            return true;
        }
    }
}

bool spi_replay_run(spi_replay *replay, const spi_remote *remote, spi_error *error) {
    spi_channel *channel = spi_remote_open_channel(remote);
    spi_call *call =
        channel ? spi_call_start(channel, "/sixphase.v1.Analyzer/Stream", NULL, 0) : NULL;
    bool ran = call ? run_ticks(replay, channel, call, error)
                    : spi_fail(error, "there is no memory for a call to the server");
    spi_channel_close(channel);
    return ran;
}

void spi_replay_close(spi_replay *replay) {
    if (replay->file) {
        fclose(replay->file);
    }
    spi_buffer_free(&replay->reader.input);
    spi_difference_free(&replay->difference);
}
