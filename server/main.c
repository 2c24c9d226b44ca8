/* The program sixphased: from its flags to its exit status. */
#include <stdlib.h>

#include "server/process.h"

enum {
    EXIT_MISUSE = 2
};

int main(int argc, char **argv) {
    spi_settings settings;
    spi_error error;
    if (!spi_settings_parse(&settings, (const char *const *)argv + (argc > 0), &error)) {
        fprintf(stderr, "sixphased: %s\nTry 'sixphased --help'.\n", error.message);
        return EXIT_MISUSE;
    }
    if (settings.help) {
        spi_settings_print_help(stdout);
        return EXIT_SUCCESS;
    }
    if (settings.version) {
        puts("sixphased " SPI_VERSION);
        return EXIT_SUCCESS;
    }
    return spi_serve(&settings) ? EXIT_SUCCESS : EXIT_FAILURE;
}
