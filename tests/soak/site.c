#include "tests/soak/site.h"

#include <sys/stat.h>
#include <unistd.h>

#include "tests/fuzz/require.h"
#include "tests/server/ops/operator.h"
#include "tests/soak/recordings.h"

#define TOOLS_TOKEN "fedcba9876543210fedcba9876543210"

static spi_dialer *dialer_with(const soak_site *site, const char *token) {
    spi_dialer *dialer = NULL;
    spi_error error;
    spi_dialer_options options = {.ca_pem = site->certificates.ca_pem, .token = token};
    if (spi_dialer_create(&dialer, &options, &error) != SPI_GRPC_OK) {
        FAIL(error.message);
    }
    return dialer;
}

void site_open(soak_site *site) {
    test_certificates *files = &site->certificates;
    certificates_make(files);
    char tokens[96];
    snprintf(tokens, sizeof tokens, "%s/tokens", files->folder);
    write_file(tokens, "game studio " SITE_GAME_TOKEN "\ntools on-call " TOOLS_TOKEN "\n");
    snprintf(site->recordings, sizeof site->recordings, "%s/recordings", files->folder);
    REQUIRE(mkdir(site->recordings, 0700) == 0);
    /* The server's total includes the files that we have removed, so it must not be the limit. */
    server_start(&site->server,
                 FLAGS(WITH_HTTP, "--tls-cert", files->certificate_path, "--tls-key",
                       files->key_path, "--tokens", tokens, "--record", site->recordings,
                       "--record-world-mib=4", "--record-total-mib=1000000"));
    site->game = dialer_with(site, SITE_GAME_TOKEN);
    site->tools = dialer_with(site, TOOLS_TOKEN);
    site->stranger = dialer_with(site, NULL);
}

void site_close(soak_site *site) {
    server_stop(&site->server);
    spi_dialer_free(site->game);
    spi_dialer_free(site->tools);
    spi_dialer_free(site->stranger);
    recordings_reap(site->recordings, &(soak_recordings){0});
    REQUIRE(rmdir(site->recordings) == 0);
    certificates_remove(&site->certificates);
}
