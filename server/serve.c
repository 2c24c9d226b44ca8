/* The life of the server process: one loop that joins the services, gRPC and the signals. */
#include <assert.h>
#include <inttypes.h>
#include <time.h>
#include <unistd.h>

#include "server/access.h"
#include "server/ops/resources.h"
#include "server/process.h"

enum {
    SPARE_FILES = 128 /* for the loop, HTTP, recordings and reloads */
};

/* Closes all that keeps the loop running. */
static void shut_down(spi_process *process) {
    spi_signals_close(&process->signals);
    spi_chores_close(&process->chores);
    spi_drain_close(&process->drain);
    /* While we still listen on it, the file cannot have become a successor's. */
    if (process->http_address.is_unix) {
        unlink(process->http_address.path);
    }
    spi_http_close(&process->http);
    spi_rpc_server_close(process->server);
    process->server = NULL;
    uv_close((uv_handle_t *)&process->log_timer, NULL);
}

static void on_drained(void *user, const char *cause) {
    spi_process *process = user;
    spi_log(process->log, SPI_LOG_INFO, "stopping", {"cause", cause});
    shut_down(process);
}

static void report_reload(spi_process *process, const char *what, bool loaded,
                          const spi_error *error) {
    if (loaded) {
        spi_log(process->log, SPI_LOG_INFO, "reloaded", {"what", what});
    } else {
        process->reload_failed = true;
        spi_log(process->log, SPI_LOG_ERROR, "reload_failed", {"what", what},
                {"cause", error->message});
    }
}

/* Each by itself, so that a bad certificate cannot hold up the revoking of a token. */
static void reload(spi_process *process) {
    const spi_settings *settings = process->settings;
    spi_error error;
    process->reload_failed = false;
    if (settings->tokens) {
        bool loaded = spi_access_load_tokens(settings, process->services, &error);
        report_reload(process, "tokens", loaded, &error);
    }
    if (settings->tls_cert) {
        bool loaded = spi_access_load_tls(settings, process->server, &error);
        report_reload(process, "certificate", loaded, &error);
    }
}

static void on_signal(void *user, int number) {
    spi_process *process = user;
    if (number == SIGHUP) {
        reload(process);
    } else if (number == SIGTERM && !spi_drain_has_begun(&process->drain)) {
        spi_log(process->log, SPI_LOG_INFO, "draining", {"signal", "SIGTERM"});
        spi_drain_begin(&process->drain, &process->loop, process->services, process->server,
                        process->settings->drain_seconds);
    } else {
        spi_log(process->log, SPI_LOG_INFO, "stopping",
                {"signal", number == SIGINT ? "SIGINT" : "SIGTERM"});
        shut_down(process);
    }
}

static void on_log_period(uv_timer_t *timer) {
    spi_logger_end_period(timer->data);
}

static void warn_of_file_limit(const spi_process *process, uint64_t files) {
    if (files < process->settings->max_connections + SPARE_FILES) {
        char limit[24];
        snprintf(limit, sizeof limit, "%" PRIu64, files);
        spi_log(process->log, SPI_LOG_WARNING, "few_descriptors", {"limit", limit},
                {"cause", "too few for --max-connections; raise the hard limit on open files"});
    }
}

static bool run(const spi_settings *settings, spi_logger *log, spi_error *error) {
    spi_process process = {
        .settings = settings,
        .log = log,
        .start_time = (double)time(NULL),
        .log_timer = {.data = log},
        .signals = {.on_signal = on_signal, .user = &process},
        .drain = {.on_over = on_drained, .user = &process},
    };
    uint64_t files = spi_raise_file_limit();
    int status = uv_loop_init(&process.loop);
    if (status < 0) {
        return spi_fail(error, "cannot make an event loop: %s", uv_strerror(status));
    }
    uv_timer_init(&process.loop, &process.log_timer);
    uv_timer_start(&process.log_timer, on_log_period, SPI_LOG_PERIOD_MS, SPI_LOG_PERIOD_MS);
    bool started = spi_signals_watch(&process.signals, &process.loop, error) &&
                   spi_process_start(&process, error);
    if (started) {
        spi_chores_open(&process.chores, &process.loop, process.services, process.server);
        warn_of_file_limit(&process, files);
    } else {
        shut_down(&process);
    }
    uv_run(&process.loop, UV_RUN_DEFAULT);
    spi_services_destroy(process.services);
    spi_recorder_close(&process.recorder);
    uv_run(&process.loop, UV_RUN_DEFAULT);
    status = uv_loop_close(&process.loop);
    assert(status == 0);
    return started;
}

bool spi_serve(const spi_settings *settings) {
    spi_return_large_blocks_to_the_system();
    spi_logger log;
    spi_logger_open(&log, STDERR_FILENO);
    spi_error error;
    bool served = run(settings, &log, &error);
    if (!served) {
        spi_log(&log, SPI_LOG_ERROR, "failed", {"cause", error.message});
    }
    spi_logger_close(&log);
    return served;
}
