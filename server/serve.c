#include "server/serve.h"

#include <assert.h>
#include <malloc.h>

#include "core/analysis/event.h"
#include "server/drain.h"
#include "server/ops/log.h"
#include "server/ops/recorder.h"
#include "server/ops/signals.h"
#include "server/rpc/rpc.h"
#include "server/services/services.h"

enum {
    MAX_RECORDING_BACKLOG = 64 << 20
};

typedef struct process {
    const spi_settings *settings;
    uv_loop_t loop;
    spi_drain drain;
    spi_signals signals;
    spi_recorder recorder;
    spi_services *services;
    spi_rpc_server *server;
} process;

/* Closes all that keeps the loop running. */
static void shut_down(process *self) {
    spi_signals_close(&self->signals);
    spi_drain_close(&self->drain);
    spi_rpc_server_close(self->server);
    self->server = NULL;
}

static void on_drained(void *user, const char *cause) {
    spi_log(stderr, SPI_LOG_INFO, "stopping", {"cause", cause});
    shut_down(user);
}

static void on_signal(void *user, int number) {
    process *self = user;
    if (number == SIGTERM && !spi_drain_has_begun(&self->drain)) {
        spi_log(stderr, SPI_LOG_INFO, "draining", {"signal", "SIGTERM"});
        spi_drain_begin(&self->drain, &self->loop, self->services, self->server,
                        self->settings->drain_seconds);
    } else if (number != SIGHUP) {
        spi_log(stderr, SPI_LOG_INFO, "stopping",
                {"signal", number == SIGINT ? "SIGINT" : "SIGTERM"});
        shut_down(self);
    }
}

static bool start_recording(process *self, const spi_settings *settings, spi_error *error) {
    spi_recorder_options options = {
        .folder = settings->record,
        .max_world_bytes = (uint64_t)settings->record_world_mib << 20,
        .max_total_bytes = (uint64_t)settings->record_total_mib << 20,
        .max_backlog_bytes = MAX_RECORDING_BACKLOG,
        .analyzer_revision = SPI_ANALYZER_REVISION,
        .log = stderr,
    };
    return !settings->record || spi_recorder_open(&self->recorder, &self->loop, &options, error);
}

static bool create_services(process *self, const spi_settings *settings, spi_error *error) {
    uint64_t random[2];
    int status = uv_random(NULL, NULL, random, sizeof random, 0, NULL);
    if (status < 0) {
        return spi_fail(error, "cannot get random numbers: %s", uv_strerror(status));
    }
    self->services = spi_services_create(&(spi_services_options){
        .max_sessions = settings->max_sessions,
        .max_world_sessions = settings->max_world_sessions,
        .max_world_profiles = settings->max_world_profiles,
        .seed = random[0],
        .tag = (uint32_t)random[1],
        .witness = spi_recorder_witness(&self->recorder),
    });
    return self->services || spi_fail(error, "out of memory");
}

static bool start_listening(process *self, const spi_settings *settings, spi_error *error) {
    spi_rpc_options options = spi_services_rpc_options(self->services);
    options.max_connections = settings->max_connections;
    self->server = spi_rpc_server_create(&self->loop, &options);
    if (!self->server) {
        return spi_fail(error, "out of memory");
    }
    spi_rpc_bound bound;
    if (!spi_rpc_server_listen(self->server, settings->listen, &bound, error)) {
        return false;
    }
    /* Scripts wait for this line, and take the address from its end. */
    spi_log(stderr, SPI_LOG_INFO, "listening", {"address", bound.text});
    return true;
}

static bool run(const spi_settings *settings, spi_error *error) {
    process self = {.settings = settings,
                    .drain = {.on_over = on_drained, .user = &self},
                    .signals = {.on_signal = on_signal, .user = &self}};
    int status = uv_loop_init(&self.loop);
    if (status < 0) {
        return spi_fail(error, "cannot make an event loop: %s", uv_strerror(status));
    }
    bool started = spi_signals_watch(&self.signals, &self.loop, error) &&
                   start_recording(&self, settings, error) &&
                   create_services(&self, settings, error) &&
                   start_listening(&self, settings, error);
    if (!started) {
        shut_down(&self);
    }
    uv_run(&self.loop, UV_RUN_DEFAULT);
    spi_services_destroy(self.services);
    spi_recorder_close(&self.recorder);
    uv_run(&self.loop, UV_RUN_DEFAULT);
    status = uv_loop_close(&self.loop);
    assert(status == 0);
    return started;
}

/* Left alone, glibc raises its thresholds to the largest block ever freed, and one large reply
 * would then weigh on the process for good. */
static void return_large_blocks_to_the_system(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 2 << 20);
    mallopt(M_TRIM_THRESHOLD, 2 << 20);
#endif
}

bool spi_serve(const spi_settings *settings) {
    /* A line of the log is then one write, and stays whole beside other processes' lines. */
    setvbuf(stderr, NULL, _IOLBF, 0);
    return_large_blocks_to_the_system();
    spi_error error;
    if (!run(settings, &error)) {
        spi_log(stderr, SPI_LOG_ERROR, "failed", {"cause", error.message});
        return false;
    }
    return true;
}
