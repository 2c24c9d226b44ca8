/* Dashboards and alerts depend on these names and labels: add to them, and change none. */
#include "server/ops/resources.h"
#include "server/process.h"

/* A sample for each count that has a word. */
static void expose_counts(spi_exposition *out, const char *label, const char *const *words,
                          const uint64_t *counts, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (words[i]) {
            spi_expose_labelled(out, label, words[i], (double)counts[i]);
        }
    }
}

static void expose_worlds(spi_exposition *out, const spi_services_stats *stats) {
    spi_expose_gauge(out, "sixphase_worlds", (double)stats->worlds, "Live worlds.");
    spi_expose_gauge(out, "sixphase_sessions", (double)stats->sessions, "Open characters.");
    spi_expose_gauge(out, "sixphase_watchers", (double)stats->watchers, "Tools watching one.");
    spi_expose_gauge(out, "sixphase_world_memory_bytes", (double)stats->memory,
                     "Memory that all worlds hold.");
    spi_expose_counter(out, "sixphase_worlds_begun_total", (double)stats->worlds_begun,
                       "Worlds begun.");
    spi_expose_counter(out, "sixphase_worlds_evicted_total", (double)stats->worlds_evicted,
                       "Worlds over their share that were ended to make room.");
}

static void expose_ticks(spi_exposition *out, const spi_services_stats *stats) {
    spi_expose_counter(out, "sixphase_ticks_total", (double)stats->ticks, "Ticks run.");
    spi_expose_counter(out, "sixphase_ticks_deferred_total", (double)stats->ticks_deferred,
                       "Ticks that waited for a later turn of the loop.");
    spi_expose_counter(out, "sixphase_commands_total", (double)stats->commands, "Commands run.");
    spi_expose_counter(out, "sixphase_tick_bytes_total", (double)stats->tick_bytes,
                       "Bytes of ticks.");
    spi_expose_counter(out, "sixphase_reply_bytes_total", (double)stats->reply_bytes,
                       "Bytes of replies.");
    spi_histogram durations = {stats->ticks_by_duration, spi_tick_bucket_seconds, SPI_TICK_BUCKETS,
                               stats->tick_seconds};
    spi_expose_histogram(out, "sixphase_tick_duration_seconds", durations,
                         "Time to decode, run and answer a tick.");
}

#define EVENT_LABEL(kind, member, number, fields) [kind] = #member,

static void expose_outcomes(spi_exposition *out, const spi_services_stats *stats) {
    static const char *const events[SPI_COUNT(stats->events)] = {[SPI_OPENED_COUNT] = "opened",
                                                                 SPI_EVENTS(EVENT_LABEL)};
    static const char *const refusals[SPI_COUNT(stats->refusals)] = {
        [SP_NO_SESSION] = "NO_SESSION",
        [SP_NO_PROFILE] = "NO_PROFILE",
        [SP_BAD_PROFILE] = "BAD_PROFILE",
        [SP_LENGTH_MISMATCH] = "LENGTH_MISMATCH",
        [SP_BAD_BONE_NAME] = "BAD_BONE_NAME",
        [SP_NOT_FINITE] = "NOT_FINITE",
        [SP_MISSING_BONE] = "MISSING_BONE",
        [SP_STALE_TIME] = "STALE_TIME",
        [SP_ANALYSIS_DISABLED] = "ANALYSIS_DISABLED",
        [SP_BAD_COMMAND] = "BAD_COMMAND",
        [SP_OVER_LIMIT] = "OVER_LIMIT",
    };
    spi_expose_family(out, "sixphase_events_total", "counter", "Events sent to games.");
    expose_counts(out, "kind", events, stats->events, SPI_COUNT(events));
    spi_expose_family(out, "sixphase_refusals_total", "counter", "Commands and profiles refused.");
    expose_counts(out, "code", refusals, stats->refusals, SPI_COUNT(refusals));
}

static void expose_failures(spi_exposition *out, const spi_services_stats *stats,
                            const spi_rpc_statistics *rpc) {
    spi_expose_family(out, "sixphase_calls_failed_total", "counter",
                      "Calls that the server denied, or ended with an error.");
    for (spi_grpc_code code = SPI_GRPC_CANCELLED; code <= SPI_GRPC_UNAUTHENTICATED; code++) {
        spi_expose_labelled(out, "code", spi_grpc_code_name(code),
                            (double)(stats->failures[code] + rpc->calls_ended[code]));
    }
}

static void expose_connections(spi_exposition *out, const spi_rpc_statistics *rpc) {
    spi_expose_gauge(out, "sixphase_connections", (double)rpc->connections,
                     "Open gRPC connections.");
    spi_expose_gauge(out, "sixphase_buffer_bytes", (double)rpc->buffer_bytes,
                     "Memory that all connections hold.");
    spi_expose_counter(out, "sixphase_connections_accepted_total", (double)rpc->accepted,
                       "Connections accepted.");
    spi_expose_counter(out, "sixphase_connections_refused_total", (double)rpc->refused,
                       "Connections turned away for want of a place, memory or a descriptor.");
    spi_expose_family(out, "sixphase_connections_dropped_total", "counter",
                      "Connections that the server ended.");
    for (int drop = 0; drop < SPI_RPC_DROP_COUNT; drop++) {
        spi_expose_labelled(out, "reason", spi_rpc_drop_name((spi_rpc_drop)drop),
                            (double)rpc->dropped[drop]);
    }
}

static void expose_recorder(spi_exposition *out, const spi_recorder *recorder) {
    spi_expose_gauge(out, "sixphase_recorded_bytes", (double)recorder->folder.used,
                     "What counts against --record-total-mib.");
    spi_expose_gauge(out, "sixphase_recording_backlog_bytes", (double)recorder->backlog_bytes,
                     "Bytes waiting for the disk.");
    spi_expose_counter(out, "sixphase_recordings_stopped_total", (double)recorder->stopped_early,
                       "Recordings that stopped before their worlds.");
}

static void expose_operation(spi_exposition *out, const spi_process *process) {
    spi_expose_family(out, "sixphase_build_info", "gauge", "The server's version.");
    spi_expose_labelled(out, "version", SPI_VERSION, 1);
    spi_expose_gauge(out, "sixphase_draining", spi_drain_has_begun(&process->drain),
                     "1 after SIGTERM.");
    spi_expose_gauge(out, "sixphase_last_reload_successful", !process->reload_failed,
                     "0 if the last SIGHUP found a bad file.");
    spi_expose_counter(out, "sixphase_log_lines_suppressed_total", (double)process->log->suppressed,
                       "Lines left out of the log.");
}

void spi_process_expose(const spi_process *process, spi_exposition *out) {
    spi_services_stats stats = spi_services_get_stats(process->services);
    spi_rpc_statistics rpc = spi_rpc_server_statistics(process->server);
    expose_worlds(out, &stats);
    expose_ticks(out, &stats);
    expose_outcomes(out, &stats);
    expose_failures(out, &stats, &rpc);
    expose_connections(out, &rpc);
    expose_recorder(out, &process->recorder);
    expose_operation(out, process);
    spi_expose_resources(out, process->start_time);
}
