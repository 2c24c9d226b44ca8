/* Records each world in a file of its own.
 *
 * The loop's thread only copies a tick into memory; libuv's pool writes it. Whatever goes wrong
 * stops that one recording: the log and the tools say so, and the game never hears of it. */
#ifndef SPI_SERVER_OPS_RECORDER_H
#define SPI_SERVER_OPS_RECORDER_H

#include <uv.h>

#include "base/error.h"
#include "base/memory.h"
#include "proto/recording/recording.h"
#include "server/ops/log.h"
#include "server/ops/record_folder.h"
#include "server/services/traffic_observer.h"

typedef struct spi_recorder_options {
    const char *folder;       /* borrowed */
    uint64_t max_world_bytes; /* of one file */
    uint64_t max_total_bytes; /* of all in the folder */
    size_t max_backlog_bytes; /* of all worlds, waiting for the disk */
    uint32_t analyzer_revision;
    spi_logger *log;
    const spi_allocator *allocator; /* used on the loop's thread alone */
} spi_recorder_options;

/* A zeroed one is not open. */
typedef struct spi_recorder {
    spi_recorder_options options;
    uv_loop_t *loop;
    uv_timer_t timer;
    spi_recording_header header; /* what all worlds' have in common */
    struct spi_recording *recordings;
    spi_record_folder folder;
    size_t backlog_bytes;
    uint64_t stopped_early; /* recordings, since it was opened */
} spi_recorder;

/* Fails if the folder cannot be used. Only its writes keep the loop running. */
bool spi_recorder_open(spi_recorder *recorder, uv_loop_t *loop, const spi_recorder_options *options,
                       spi_error *error);

/* For one that is not open, an observer of nothing. */
spi_traffic_observer spi_recorder_observer(spi_recorder *recorder);

/* Call it once every world has ended, and then run the loop, which finishes the files. Does nothing
 * if it is not open. */
void spi_recorder_close(spi_recorder *recorder);

#endif
