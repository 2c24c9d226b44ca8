/* The parts of a running sixphased, for the files of this folder. */
#ifndef SPI_SERVER_PROCESS_H
#define SPI_SERVER_PROCESS_H

#include "server/chores.h"
#include "server/drain.h"
#include "server/ops/http.h"
#include "server/ops/log.h"
#include "server/ops/recorder.h"
#include "server/ops/signals.h"
#include "server/settings.h"

typedef struct spi_process {
    const spi_settings *settings;
    spi_logger *log;
    double start_time; /* seconds since 1970 */
    uv_loop_t loop;
    uv_timer_t log_timer;
    spi_signals signals;
    spi_recorder recorder;
    spi_services *services;
    spi_rpc_server *server;
    spi_http http;
    spi_address http_address; /* once it is bound */
    spi_chores chores;
    spi_drain drain;
    bool reload_failed; /* the last one */
} spi_process;

/* Serves until a signal stops it, and logs to stderr. Returns false, after logging the cause, if it
 * cannot start. */
bool spi_serve(const spi_settings *settings);

/* Makes the recorder, the services and both servers on the process's loop, as its settings say, and
 * listens. After a failure, those that were made remain to be closed. */
bool spi_process_start(spi_process *process, spi_error *error);

/* Every metric of a process that has started. */
void spi_process_expose(const spi_process *process, spi_exposition *out);

#endif
