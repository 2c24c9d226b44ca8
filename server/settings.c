#include "server/settings.h"

#include "core/analysis/learned_actions.h"
#include "core/world/world.h"
#include "net/grpc/address.h"
#include "server/ops/flags.h"
#include "server/services/services.h"

#define VARIABLE_PREFIX "SIXPHASED_"

#define AT(field) offsetof(spi_settings, field)
#define COUNT(name, field, help)                                                                   \
    { name, SPI_FLAG_COUNT, AT(field), "N", help }

static const spi_flag flags[] = {
    {"--listen", SPI_FLAG_TEXT, AT(listen), "ADDRESS", "HOST:PORT or unix:PATH"},
    {"--http-listen", SPI_FLAG_TEXT, AT(http_listen), "ADDRESS",
     "for /metrics, /livez and /readyz"},
    {"--tls-cert", SPI_FLAG_TEXT, AT(tls_cert), "FILE", "the certificate and its chain, as PEM"},
    {"--tls-key", SPI_FLAG_TEXT, AT(tls_key), "FILE", "its private key, as PEM"},
    {"--tokens", SPI_FLAG_TEXT, AT(tokens), "FILE", "lines of `game|tools NAME TOKEN`"},
    {"--insecure", SPI_FLAG_SWITCH, AT(insecure), NULL,
     "listen beyond loopback without both TLS and tokens"},
    COUNT("--drain-seconds", drain_seconds, "for worlds to leave after SIGTERM"),
    COUNT("--max-connections", max_connections, "connections at once"),
    COUNT("--max-buffer-mib", max_buffer_mib, "MiB that all connections hold"),
    COUNT("--max-unread-mib", max_unread_mib, "MiB of unread replies before ticks wait"),
    COUNT("--silence-seconds", silence_seconds, "for a client to answer at all"),
    COUNT("--stall-seconds", stall_seconds, "for a client to finish a message"),
    COUNT("--unread-seconds", unread_seconds, "for a client to read a reply"),
    COUNT("--max-sessions", max_sessions, "characters in all worlds"),
    COUNT("--max-memory-mib", max_memory_mib, "MiB that all worlds hold"),
    COUNT("--max-world-sessions", max_world_sessions, "characters in one world"),
    COUNT("--max-world-profiles", max_world_profiles, "profiles in one world"),
    COUNT("--max-world-actions", max_world_actions, "actions that one world learns"),
    COUNT("--max-world-memory-mib", max_world_memory_mib, "MiB that one world holds"),
    {"--record", SPI_FLAG_TEXT, AT(record), "DIR",
     "record each world there, for `sixphase replay`"},
    COUNT("--record-world-mib", record_world_mib, "MiB of one recording"),
    COUNT("--record-total-mib", record_total_mib, "MiB of all those in DIR"),
    {"--help", SPI_FLAG_REQUEST, AT(help), NULL, "print this help"},
    {"--version", SPI_FLAG_REQUEST, AT(version), NULL, "print the version"},
    {0},
};

static const spi_settings defaults = {
    .listen = SPI_DEFAULT_ADDRESS,
    .drain_seconds = 30,
    .max_connections = SPI_RPC_DEFAULT_MAX_CONNECTIONS,
    .max_buffer_mib = SPI_RPC_DEFAULT_MAX_BUFFER_SIZE >> 20,
    .max_unread_mib = SPI_RPC_DEFAULT_MAX_UNSENT_SIZE >> 20,
    .silence_seconds = SPI_RPC_DEFAULT_SILENCE_SECONDS,
    .stall_seconds = SPI_RPC_DEFAULT_STALL_SECONDS,
    .unread_seconds = SPI_RPC_DEFAULT_UNREAD_SECONDS,
    .max_sessions = SPI_DEFAULT_SERVER_SESSIONS,
    .max_memory_mib = SPI_DEFAULT_SERVER_MEMORY_MIB,
    .max_world_sessions = SPI_DEFAULT_WORLD_SESSIONS,
    .max_world_profiles = SPI_DEFAULT_WORLD_PROFILES,
    .max_world_actions = SPI_DEFAULT_LEARNED_ACTIONS,
    .max_world_memory_mib = SPI_DEFAULT_WORLD_MEMORY_MIB,
    .record_world_mib = 256,
    .record_total_mib = 4096,
};

static bool check_address(const char *flag, const char *text, spi_error *error) {
    spi_address address;
    if (text && !spi_address_parse(&address, text, error)) {
        spi_error_locate(error, "%s", flag);
        return false;
    }
    return true;
}

bool spi_settings_parse(spi_settings *settings, const char *const *arguments, spi_error *error) {
    *settings = defaults;
    if (!spi_flags_parse(flags, arguments, VARIABLE_PREFIX, settings, error)) {
        return false;
    }
    if (!settings->tls_cert != !settings->tls_key) {
        return spi_fail(error, "give --tls-cert and --tls-key together");
    }
    return check_address("--listen", settings->listen, error) &&
           check_address("--http-listen", settings->http_listen, error);
}

void spi_settings_print_help(FILE *out) {
    fputs("usage: sixphased [FLAG]...\n"
          "\n"
          "Serves motion stages and play rates to game servers over gRPC. SIGTERM lets its\n"
          "worlds leave and then stops it, SIGINT stops it at once, and SIGHUP reloads the\n"
          "certificate and the tokens.\n"
          "\n",
          out);
    spi_flags_explain(flags, &defaults, out);
    fputs("\n"
          "Each flag but the last two is also a variable of the environment, which the flag\n"
          "overrides: " VARIABLE_PREFIX "LISTEN, " VARIABLE_PREFIX "MAX_SESSIONS, " VARIABLE_PREFIX
          "INSECURE=1.\n"
          "\n"
          "Examples:\n"
          "  sixphased --listen unix:/tmp/sixphase.sock\n"
          "  sixphased --listen 127.0.0.1:0    # any free port; the log says which\n"
          "  sixphased --listen 0.0.0.0:7466 --http-listen 0.0.0.0:7467 \\\n"
          "            --tls-cert cert.pem --tls-key key.pem --tokens tokens.txt\n",
          out);
}
