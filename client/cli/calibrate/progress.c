#include "client/cli/calibrate/progress.h"

#include "base/system/path.h"

void spi_progress_clear(spi_progress *progress) {
    if (progress->showing) {
        spi_terminal_erase(&progress->terminal, 1);
        progress->showing = false;
    }
}

void spi_progress_step(spi_progress *progress, const char *verb, size_t index, size_t count,
                       const char *path) {
    if (count == 1) {
        return;
    }
    spi_terminal *terminal = &progress->terminal;
    spi_error line;
    spi_fail(&line, "%s %zu of %zu: %s", verb, index + 1, count, spi_path_name(path));
    spi_progress_clear(progress);
    progress->showing = terminal->height > 0;
    spi_print_name(terminal, SPI_STYLE_FAINT, line.message,
                   progress->showing ? terminal->width - 1 : 0);
    spi_print(terminal, "\n");
}

void spi_progress_note(spi_progress *progress, const char *format, ...) {
    spi_error line;
    va_list arguments;
    va_start(arguments, format);
    spi_fail_with_list(&line, format, arguments);
    va_end(arguments);
    spi_progress_clear(progress);
    spi_print_name(&progress->terminal, SPI_STYLE_YELLOW, line.message, 0);
    spi_print(&progress->terminal, "\n");
}
