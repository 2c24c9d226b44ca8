#include "client/cli/page/events.h"

#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "client/cli/tools/inspector.h"
#include "proto/json/print.h"

enum {
    /* The longest that a quiet stream takes to notice a closed page, or Ctrl-C. */
    WAIT_MS = 250,
    BLOCK_SIZE = 16 << 10,
};

typedef struct event_stream {
    spi_watch *watch;
    spi_buffer unsent; /* of one event */
    bool ended;
} event_stream;

/* `text` is one line. */
static bool queue(event_stream *stream, const char *opening, const char *text) {
    return spi_buffer_append(&stream->unsent, opening, strlen(opening)) &&
           spi_buffer_append(&stream->unsent, text, strlen(text)) &&
           spi_buffer_append(&stream->unsent, "\n\n", 2);
}

static bool queue_next(event_stream *stream) {
    const Sixphase__V1__SessionUpdate *update = spi_watch_next(stream->watch, WAIT_MS);
    if (update) {
        char *json = spi_json_print(&update->base);
        bool queued = json && queue(stream, "data: ", json);
        free(json);
        return queued;
    }
    spi_grpc_code code;
    spi_error error;
    stream->ended = spi_watch_ended(stream->watch, &code, &error);
    if (stream->ended) {
        return queue(stream, "event: end\ndata: ",
                     code == SPI_GRPC_OK ? "the session has ended" : error.message);
    }
    /* A comment, since only a write shows that the browser has gone. */
    return queue(stream, ":", "");
}

static ssize_t read_events(void *user, uint64_t position, char *bytes, size_t capacity) {
    (void)position;
    event_stream *stream = user;
    if (stream->unsent.size == 0 && stream->ended) {
        return MHD_CONTENT_READER_END_OF_STREAM;
    }
    if (stream->unsent.size == 0 && !queue_next(stream)) {
        return MHD_CONTENT_READER_END_WITH_ERROR;
    }
    size_t size = stream->unsent.size < capacity ? stream->unsent.size : capacity;
    memcpy(bytes, stream->unsent.bytes, size);
    spi_buffer_consume(&stream->unsent, size);
    return (ssize_t)size;
}

static void free_stream(void *user) {
    event_stream *stream = user;
    spi_watch_close(stream->watch);
    spi_buffer_free(&stream->unsent);
    free(stream);
}

spi_answer spi_page_events(const spi_remote *remote, const char *world, uint64_t character) {
    spi_answer answer = {MHD_HTTP_OK, "text/event-stream"};
    event_stream *stream = calloc(1, sizeof *stream);
    if (!stream) {
        return answer;
    }
    stream->watch = spi_watch_open(remote, world, character);
    if (stream->watch) {
        answer.body = MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, BLOCK_SIZE, read_events,
                                                        stream, free_stream);
    }
    if (!answer.body) {
        free_stream(stream);
    }
    return answer;
}
