#include "server/settings.h"

#include "base/options.h"
#include "base/text.h"
#include "core/analysis/learned_actions.h"
#include "core/world/world.h"
#include "net/grpc/address.h"
#include "server/services/services.h"

#define VARIABLE_PREFIX "SIXPHASED_"

enum {
    HELP_COLUMN = 28
};

#define FLAG(name, value, type, field, phrase)                                                     \
    {                                                                                              \
        name, value, .kind = SPI_OPTION_##type, .offset = offsetof(spi_settings, field), .low = 1, \
                     .high = 1e9, .help = (phrase)                                                 \
    }
#define COUNT(name, field, phrase) FLAG(name, "N", COUNT, field, phrase)

static const spi_option flags[] = {
    FLAG("--listen", "ADDRESS", TEXT, listen, "HOST:PORT or unix:PATH"),
    FLAG("--http-listen", "ADDRESS", TEXT, http_listen, "for /metrics, /livez and /readyz"),
    FLAG("--tls-cert", "FILE", TEXT, tls_cert, "the certificate and its chain, as PEM"),
    FLAG("--tls-key", "FILE", TEXT, tls_key, "its private key, as PEM"),
    FLAG("--tokens", "FILE", TEXT, tokens, "lines of `game|tools NAME TOKEN`"),
    FLAG("--insecure", NULL, SWITCH, insecure,
         "listen beyond loopback without both TLS and tokens"),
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
    FLAG("--record", "DIR", TEXT, record, "record each world there, for `sixphase replay`"),
    COUNT("--record-world-mib", record_world_mib, "MiB of one recording"),
    COUNT("--record-total-mib", record_total_mib, "MiB of all those in DIR"),
    FLAG("--help", NULL, REQUEST, help, "print this help"),
    FLAG("--version", NULL, REQUEST, version, "print the version"),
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
    .record_world_mib = 12288,
    .record_total_mib = 32768,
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
    const spi_syntax syntax = {flags, SPI_COUNT(flags), .strict = true,
                               .variable_prefix = VARIABLE_PREFIX};
    if (!spi_options_parse(&syntax, arguments, settings, error)) {
        return false;
    }
    if (!settings->tls_cert != !settings->tls_key) {
        return spi_fail(error, "give --tls-cert and --tls-key together");
    }
    return check_address("--listen", settings->listen, error) &&
           check_address("--http-listen", settings->http_listen, error);
}

static void print_flag(const spi_option *flag, FILE *out) {
    const void *value = (const char *)&defaults + flag->offset;
    int width = fprintf(out, "  %s %s", flag->flag, spi_text_or_empty(flag->value));
    fprintf(out, "%*s%s", width < HELP_COLUMN ? HELP_COLUMN - width : 1, "", flag->help);
    if (flag->kind == SPI_OPTION_COUNT) {
        fprintf(out, " (default %zu)", *(const size_t *)value);
    } else if (flag->kind == SPI_OPTION_TEXT && *(const char *const *)value) {
        fprintf(out, " (default %s)", *(const char *const *)value);
    }
    fputc('\n', out);
}

void spi_settings_print_help(FILE *out) {
    fputs("usage: sixphased [FLAG]...\n"
          "\n"
          "Serves motion stages and play rates to game servers over gRPC. SIGTERM lets its\n"
          "worlds leave and then stops it, SIGINT stops it at once, and SIGHUP reloads the\n"
          "certificate and the tokens.\n"
          "\n",
          out);
    for (size_t i = 0; i < SPI_COUNT(flags); i++) {
        print_flag(&flags[i], out);
    }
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
