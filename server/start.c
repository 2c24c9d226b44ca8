/* Sets up the parts of the process from its settings. */
#include <string.h>

#include "server/access.h"
#include "server/process.h"
#include "server/rpc/bind.h"

enum {
    MAX_RECORDING_BACKLOG = 64 << 20
};

static size_t mib(size_t count) {
    return count <= SIZE_MAX >> 20 ? count << 20 : SIZE_MAX;
}

static bool start_recording(spi_process *process, spi_error *error) {
    const spi_settings *settings = process->settings;
    spi_recorder_options options = {
        .folder = settings->record,
        .max_world_bytes = (uint64_t)settings->record_world_mib << 20,
        .max_total_bytes = (uint64_t)settings->record_total_mib << 20,
        .max_backlog_bytes = MAX_RECORDING_BACKLOG,
        .analyzer_revision = SPI_ANALYZER_REVISION,
        .log = process->log,
    };
    return !settings->record ||
           spi_recorder_open(&process->recorder, &process->loop, &options, error);
}

static void log_service_event(void *log, const char *event, const char *world, const char *cause) {
    spi_log_level level = strcmp(event, "call_failed") == 0 ? SPI_LOG_WARNING : SPI_LOG_INFO;
    spi_log(log, level, event, {"world", world}, {cause[0] ? "cause" : NULL, cause});
}

static bool create_services(spi_process *process, spi_error *error) {
    const spi_settings *settings = process->settings;
    uint64_t random[2];
    int status = uv_random(NULL, NULL, random, sizeof random, 0, NULL);
    if (status < 0) {
        return spi_fail(error, "cannot get random numbers: %s", uv_strerror(status));
    }
    process->services = spi_services_create(&(spi_services_options){
        .max_sessions = settings->max_sessions,
        .max_world_sessions = settings->max_world_sessions,
        .max_world_profiles = settings->max_world_profiles,
        .max_world_actions = settings->max_world_actions,
        .max_world_memory = mib(settings->max_world_memory_mib),
        .max_memory = mib(settings->max_memory_mib),
        .seed = random[0],
        .tag = (uint32_t)random[1],
        .observer = spi_recorder_observer(&process->recorder),
        .log = {log_service_event, process->log},
    });
    return process->services || spi_fail(error, "there is no memory for the services");
}

static void log_rpc_entry(void *log, const spi_rpc_log_entry *entry) {
    spi_log(log, SPI_LOG_WARNING, entry->event, {"reason", entry->reason}, {"peer", entry->peer},
            {"cause", entry->detail});
}

static bool create_server(spi_process *process, spi_error *error) {
    const spi_settings *settings = process->settings;
    spi_rpc_options options = spi_services_rpc_options(process->services);
    options.max_connections = settings->max_connections;
    options.max_buffer_size = mib(settings->max_buffer_mib);
    options.max_unsent_size = mib(settings->max_unread_mib);
    options.silence_seconds = (unsigned)settings->silence_seconds;
    options.stall_seconds = (unsigned)settings->stall_seconds;
    options.unread_seconds = (unsigned)settings->unread_seconds;
    options.on_log = log_rpc_entry;
    options.log_user = process->log;
    process->server = spi_rpc_server_create(&process->loop, &options);
    return process->server || spi_fail(error, "there is no memory for the gRPC server");
}

static bool is_ready(void *user) {
    const spi_process *process = user;
    return !spi_drain_has_begun(&process->drain);
}

static void expose(void *process, spi_exposition *out) {
    spi_process_expose(process, out);
}

static bool listen_for_http(spi_process *process, spi_error *error) {
    const char *wanted = process->settings->http_listen;
    spi_address address;
    if (!wanted) {
        return true;
    }
    if (!spi_access_vet_address(process->settings, wanted, &address, error)) {
        return false;
    }
    process->http = (spi_http){.is_ready = is_ready, .expose = expose, .user = process};
    int socket = spi_rpc_bind(&address, error);
    if (socket >= 0) {
        process->http_address = address;
    }
    if (socket < 0 || !spi_http_open(&process->http, &process->loop, socket, error)) {
        spi_error_locate(error, "cannot listen on %s", wanted);
        return false;
    }
    return true;
}

static bool start_listening(spi_process *process, spi_error *error) {
    spi_address address;
    char text[SPI_ADDRESS_TEXT_SIZE];
    spi_rpc_bound bound;
    if (!spi_access_vet_address(process->settings, process->settings->listen, &address, error) ||
        !listen_for_http(process, error) ||
        !spi_rpc_server_listen(process->server, spi_address_format(&address, text), &bound,
                               error)) {
        return false;
    }
    if (process->settings->http_listen) {
        spi_log(process->log, SPI_LOG_INFO, "serving_http",
                {"address", spi_address_format(&process->http_address, text)});
    }
    /* Scripts wait for this line, and take the address from its end. */
    spi_log(process->log, SPI_LOG_INFO, "listening", {"address", bound.text});
    return true;
}

bool spi_process_start(spi_process *process, spi_error *error) {
    return start_recording(process, error) && create_services(process, error) &&
           create_server(process, error) &&
           spi_access_load_tokens(process->settings, process->services, error) &&
           spi_access_load_tls(process->settings, process->server, error) &&
           start_listening(process, error);
}
