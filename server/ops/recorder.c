#include "server/ops/recorder.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

#include "proto/recording/reply_fields.h"
#include "proto/recording/writer.h"
#include "server/ops/record_file.h"

enum {
    FLUSH_MS = 200,
    FLUSH_BYTES = 256 << 10,
};

/* It lasts until its world has ended and its last bytes are written. */
typedef struct spi_recording {
    spi_recording_status status; /* first, since it stands for the whole among the services */
    spi_recorder *recorder;
    struct spi_recording *next;
    struct spi_recording **link; /* what points to this one */
    spi_recording_header header;
    uint64_t began_ms;  /* on the loop's clock */
    spi_buffer waiting; /* for the next write */
    bool world_ended;
    spi_recording_extent written;
    spi_recording_extent once_written; /* if the write that is under way succeeds */

    /* While `writing` is not empty, these are the pool's. */
    uv_work_t work;
    spi_buffer writing;
    spi_record_file file;
    int failure;
    spi_recording_stop no_room;
} spi_recording;

static const char *const causes[] = {
    [SPI_RECORDING_WORLD_ENDED] = "the world ended",
    [SPI_RECORDING_WORLD_LIMIT] = "the file reached --record-world-mib",
    [SPI_RECORDING_TOTAL_LIMIT] = "the folder reached --record-total-mib",
    [SPI_RECORDING_SLOW_DISK] = "the disk did not keep up",
    [SPI_RECORDING_NO_MEMORY] = "the server ran out of memory for the recording",
    [SPI_RECORDING_DISK_LIMIT] = "the disk is nearly full",
};

static void log_stop(spi_recorder *recorder, const char *world, const char *cause) {
    recorder->stopped_early++;
    spi_log(recorder->options.log, SPI_LOG_ERROR, "recording_stopped", {"world", world},
            {"cause", cause});
}

static bool has_stopped(const spi_recording *recording) {
    return recording->status.cause[0] != '\0';
}

static void set_cause(spi_recording *recording, const char *cause) {
    snprintf(recording->status.cause, sizeof recording->status.cause, "%s", cause);
}

/* Counts what was appended to `waiting` since it had `before` bytes. */
static void count_appended(spi_recording *recording, size_t before) {
    size_t size = recording->waiting.size - before;
    recording->status.extent.bytes += size;
    recording->recorder->backlog_bytes += size;
}

static void drop(spi_recording *recording, spi_buffer *buffer) {
    recording->recorder->backlog_bytes -= buffer->size;
    spi_buffer_free(buffer);
}

static spi_recording_end end_for(spi_recording_stop reason) {
    spi_recording_end end = {.reason = reason};
    snprintf(end.cause, sizeof end.cause, "%s", causes[reason]);
    return end;
}

static void stop(spi_recording *recording, spi_recording_stop reason) {
    set_cause(recording, causes[reason]);
    if (recording->status.extent.bytes > 0) {
        spi_recording_end end = end_for(reason);
        size_t before = recording->waiting.size;
        /* Without memory for the mark, the file reads as cut off. */
        spi_recording_write_end(&recording->waiting, &end);
        count_appended(recording, before);
    }
    if (reason != SPI_RECORDING_WORLD_ENDED) {
        log_stop(recording->recorder, recording->header.world, causes[reason]);
    }
}

static void close_folder_when_done(spi_recorder *recorder) {
    if (!recorder->recordings && uv_is_closing((uv_handle_t *)&recorder->timer)) {
        spi_record_folder_close(&recorder->folder);
    }
}

static void destroy(spi_recording *recording) {
    *recording->link = recording->next;
    if (recording->next) {
        recording->next->link = recording->link;
    }
    drop(recording, &recording->waiting);
    close_folder_when_done(recording->recorder);
    spi_release(recording->recorder->options.allocator, recording);
}

/* An end alone claims no room, since a file's overhead covers it. */
static void write_on_pool(uv_work_t *work) {
    spi_recording *recording = work->data;
    spi_record_file *file = &recording->file;
    const spi_buffer *bytes = &recording->writing;
    if (recording->once_written.ticks > recording->written.ticks) {
        uint64_t size = bytes->size + (file->exists ? 0 : SPI_RECORD_FILE_OVERHEAD);
        recording->no_room = spi_record_folder_claim(&recording->recorder->folder, size);
    }
    if (!recording->no_room) {
        recording->failure = spi_record_file_append(file, bytes->bytes, bytes->size);
    } else if (file->exists) {
        spi_recording_end end = end_for(recording->no_room);
        uint8_t mark[SPI_RECORDING_MAX_END_SIZE];
        spi_record_file_append(file, mark, spi_recording_encode_end(mark, &end));
    }
}

static void on_written(uv_work_t *work, int status);

/* Starts a write unless one is under way, or frees a recording that is over. */
static void flush(spi_recording *recording) {
    if (recording->writing.size > 0) {
        return;
    }
    if (recording->waiting.size > 0) {
        recording->writing = recording->waiting;
        recording->once_written = recording->status.extent;
        recording->waiting = (spi_buffer){.allocator = recording->writing.allocator};
        uv_queue_work(recording->recorder->loop, &recording->work, write_on_pool, on_written);
    } else if (recording->world_ended) {
        destroy(recording);
    }
}

static void on_written(uv_work_t *work, int status) {
    (void)status;
    spi_recording *recording = work->data;
    drop(recording, &recording->writing);
    if (recording->file.exists) {
        snprintf(recording->status.file, sizeof recording->status.file, "%s",
                 strrchr(recording->file.path, '/') + 1);
    }
    if (recording->no_room || recording->failure) {
        drop(recording, &recording->waiting);
        recording->status.extent = recording->written;
        set_cause(recording,
                  recording->no_room ? causes[recording->no_room] : strerror(recording->failure));
        log_stop(recording->recorder, recording->header.world, recording->status.cause);
    } else {
        recording->written = recording->once_written;
    }
    if (has_stopped(recording)) {
        flush(recording);
    }
}

static void on_timer(uv_timer_t *timer) {
    const spi_recorder *recorder = timer->data;
    for (spi_recording *next = recorder->recordings; next;) {
        spi_recording *recording = next;
        next = recording->next;
        flush(recording);
    }
}

/* The limit that `size` more bytes would pass, or 0. */
static spi_recording_stop limit_passed(const spi_recording *recording, size_t size) {
    const spi_recorder *recorder = recording->recorder;
    if (recording->status.extent.bytes + size + SPI_RECORDING_MAX_END_SIZE >
        recorder->options.max_world_bytes) {
        return SPI_RECORDING_WORLD_LIMIT;
    }
    bool behind = recorder->backlog_bytes + size > recorder->options.max_backlog_bytes;
    return behind ? SPI_RECORDING_SLOW_DISK : 0;
}

/* Returns why it could not, or 0. */
static spi_recording_stop append_tick(spi_recording *recording, const spi_recorded_tick *tick) {
    bool first = recording->status.extent.bytes == 0;
    size_t size = spi_recording_tick_size(tick) + (first ? sizeof recording->header : 0);
    spi_recording_stop limit = limit_passed(recording, size);
    if (limit) {
        return limit;
    }
    size_t before = recording->waiting.size;
    bool appended =
        (!first || spi_recording_write_header(&recording->waiting, &recording->header)) &&
        spi_recording_write_tick(&recording->waiting, tick);
    count_appended(recording, before);
    if (!appended) {
        return SPI_RECORDING_NO_MEMORY;
    }
    recording->status.extent.ticks++;
    recording->status.extent.elapsed_ms = tick->elapsed_ms;
    return 0;
}

static void tick_ran(spi_recording_status *world, const uint8_t *tick, size_t tick_size,
                     const uint8_t *reply, size_t reply_size) {
    spi_recording *recording = (spi_recording *)world;
    if (has_stopped(recording)) {
        return;
    }
    spi_recorded_tick recorded = {
        .tick = {tick ? tick : (const uint8_t *)"", tick_size},
        .reply = {reply, reply_size},
        .elapsed_ms = uv_now(recording->recorder->loop) - recording->began_ms,
    };
    spi_recording_stop reason = append_tick(recording, &recorded);
    if (reason) {
        stop(recording, reason);
    }
    if (recording->waiting.size >= FLUSH_BYTES) {
        flush(recording);
    }
}

static spi_recording_status *world_began(void *user, const char *name) {
    spi_recorder *recorder = user;
    const spi_allocator *allocator = recorder->options.allocator;
    spi_recording *recording = spi_allocate(allocator, sizeof *recording);
    if (!recording) {
        log_stop(recorder, name, causes[SPI_RECORDING_NO_MEMORY]);
        return NULL;
    }
    *recording = (spi_recording){.recorder = recorder,
                                 .next = recorder->recordings,
                                 .link = &recorder->recordings,
                                 .header = recorder->header,
                                 .began_ms = uv_now(recorder->loop),
                                 .waiting = {.allocator = allocator},
                                 .work = {.data = recording}};
    if (recording->next) {
        recording->next->link = &recording->next;
    }
    recorder->recordings = recording;

    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    recording->header.start_ms = (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
    snprintf(recording->header.world, sizeof recording->header.world, "%s", name);
    spi_record_file_plan(&recording->file, recorder->options.folder, &recording->header);
    return &recording->status;
}

static void world_ended(spi_recording_status *world) {
    spi_recording *recording = (spi_recording *)world;
    if (!has_stopped(recording)) {
        stop(recording, SPI_RECORDING_WORLD_ENDED);
    }
    recording->world_ended = true;
    flush(recording);
}

bool spi_recorder_open(spi_recorder *recorder, uv_loop_t *loop, const spi_recorder_options *options,
                       spi_error *error) {
    *recorder = (spi_recorder){
        .options = *options,
        .header = {.analyzer_revision = options->analyzer_revision, .server_version = SPI_VERSION},
    };
    if (!spi_record_folder_open(&recorder->folder, options->folder, options->max_total_bytes,
                                error)) {
        return false;
    }
    spi_list_reply_fields(&recorder->header);
    recorder->loop = loop;
    uv_timer_init(loop, &recorder->timer);
    recorder->timer.data = recorder;
    uv_timer_start(&recorder->timer, on_timer, FLUSH_MS, FLUSH_MS);
    uv_unref((uv_handle_t *)&recorder->timer);
    return true;
}

spi_traffic_observer spi_recorder_observer(spi_recorder *recorder) {
    return recorder->loop ? (spi_traffic_observer){world_began, tick_ran, world_ended, recorder}
                          : (spi_traffic_observer){0};
}

void spi_recorder_close(spi_recorder *recorder) {
    if (recorder->loop) {
        uv_close((uv_handle_t *)&recorder->timer, NULL);
        close_folder_when_done(recorder);
    }
}
