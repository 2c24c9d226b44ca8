/* `sixphase inspect`: serves the page that shows a server's sessions. */
#include <poll.h>

#include "base/memory.h"
#include "base/system/interrupt.h"
#include "client/cli/commands/commands.h"
#include "client/cli/page/page.h"

enum {
    /* Another thread may get the signal, and then nothing cuts this one's sleep short. */
    NAP_MS = 100
};

typedef struct inspect_settings {
    spi_remote remote;
    long port;
} inspect_settings;

static spi_exit run_inspect(const void *given, spi_terminal *terminal, spi_error *error) {
    const inspect_settings *settings = given;
    spi_remote remote = settings->remote;
    spi_exit opened = spi_remote_open(&remote, SPI_REMOTE_FOR_TOOL, error);
    if (opened != SPI_EXIT_SUCCESS) {
        return opened;
    }
    spi_page page;
    if (!spi_page_start(&page, &remote, (uint16_t)settings->port, error)) {
        spi_remote_close(&remote);
        return SPI_EXIT_FAILURE;
    }
    spi_catch_interrupts();
    spi_print(terminal, "Open http://127.0.0.1:%u/ to see the server at ", page.port);
    spi_print_name(terminal, SPI_STYLE_PLAIN, spi_remote_address(&remote), 0);
    spi_print(terminal, ". Ctrl-C stops it.\n");
    while (spi_terminal_flush(terminal) && !spi_interrupted()) {
        poll(NULL, 0, NAP_MS);
    }
    spi_page_stop(&page);
    spi_remote_close(&remote);
    return SPI_EXIT_SUCCESS;
}

static const spi_option OPTIONS[] = {
    SPI_REMOTE_OPTIONS(inspect_settings, remote),
    {"--port", "N", SPI_OPTION_INTEGER, .offset = offsetof(inspect_settings, port), .low = 0,
     .high = 65535, .fallback = "7468", .help = "the page's port on 127.0.0.1; 0 for any free one"},
};

static const spi_example EXAMPLES[] = {
    {"", "Look into the server on this machine."},
    {"--server 10.0.0.5:7466 --port 0", "Look into another, on a page of its own."},
};

const spi_cli_command spi_inspect_command = {
    .name = "inspect",
    .summary = "serve a page that shows live sessions in a browser",
    .description = "Serves a page that lists a server's worlds and sessions, and draws one live: "
                   "its moving points, each region's speed and stages, its actions, play rates "
                   "and warnings. Only this machine can open the page, and it changes nothing on "
                   "the server. If the server is away, the page says so and waits for it.",
    .options = OPTIONS,
    .option_count = SPI_COUNT(OPTIONS),
    .examples = EXAMPLES,
    .example_count = SPI_COUNT(EXAMPLES),
    .settings_size = sizeof(inspect_settings),
    .run = run_inspect,
};
