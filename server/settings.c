#include "server/settings.h"

#include "core/world/world.h"
#include "proto/grpc/address.h"
#include "server/ops/flags.h"
#include "server/rpc/options.h"

#define AT(field) offsetof(spi_settings, field)

static const spi_flag flags[] = {
    {"--listen", SPI_FLAG_TEXT, AT(listen), "ADDRESS", "HOST:PORT or unix:PATH"},
    {"--drain-seconds", SPI_FLAG_COUNT, AT(drain_seconds), "N", "for worlds to leave on SIGTERM"},
    {"--max-connections", SPI_FLAG_COUNT, AT(max_connections), "N", "connections at once"},
    {"--max-sessions", SPI_FLAG_COUNT, AT(max_sessions), "N", "characters in all worlds"},
    {"--max-world-sessions", SPI_FLAG_COUNT, AT(max_world_sessions), "N",
     "characters in one world"},
    {"--max-world-profiles", SPI_FLAG_COUNT, AT(max_world_profiles), "N", "profiles in one world"},
    {"--record", SPI_FLAG_TEXT, AT(record), "DIR",
     "record each world there, for `sixphase replay`"},
    {"--record-world-mib", SPI_FLAG_COUNT, AT(record_world_mib), "N", "MiB of one recording"},
    {"--record-total-mib", SPI_FLAG_COUNT, AT(record_total_mib), "N", "MiB of all those in DIR"},
    {"--help", SPI_FLAG_SWITCH, AT(help), NULL, "print this help"},
    {"--version", SPI_FLAG_SWITCH, AT(version), NULL, "print the version"},
    {0},
};

static const spi_settings defaults = {
    .listen = SPI_DEFAULT_ADDRESS,
    .drain_seconds = 30,
    .max_connections = SPI_RPC_DEFAULT_MAX_CONNECTIONS,
    .max_sessions = SPI_DEFAULT_SERVER_SESSIONS,
    .max_world_sessions = SPI_DEFAULT_WORLD_SESSIONS,
    .max_world_profiles = SPI_DEFAULT_WORLD_PROFILES,
    .record_world_mib = 256,
    .record_total_mib = 4096,
};

bool spi_settings_parse(spi_settings *settings, const char *const *arguments, spi_error *error) {
    *settings = defaults;
    if (!spi_flags_parse(flags, arguments, settings, error)) {
        return false;
    }
    spi_address address;
    if (!spi_address_parse(&address, settings->listen, error)) {
        spi_error_locate(error, "--listen");
        return false;
    }
    return true;
}

void spi_settings_print_help(FILE *out) {
    fputs("usage: sixphased [FLAG]...\n"
          "\n"
          "Serves motion stages and play rates to game servers over gRPC, until SIGTERM or\n"
          "SIGINT. It has no TLS and no authentication: keep it on a trusted network.\n"
          "\n",
          out);
    spi_flags_explain(flags, &defaults, out);
    fputs("\n"
          "Examples:\n"
          "  sixphased --listen unix:/tmp/sixphase.sock\n"
          "  sixphased --listen 127.0.0.1:0    # any free port; the log says which\n",
          out);
}
