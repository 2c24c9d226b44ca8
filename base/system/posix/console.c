#include "base/system/console.h"

#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <wchar.h>

#include "base/memory.h"
#include "base/text.h"

void spi_console_prepare(void) {
    /* Otherwise a socket could take a closed one's number, and get our output. */
    for (int file = STDIN_FILENO; file <= STDERR_FILENO; file++) {
        if (fcntl(file, F_GETFD) < 0) {
            (void)open("/dev/null", O_RDONLY);
        }
    }
    (void)signal(SIGPIPE, SIG_IGN);
}

spi_console spi_console_of(FILE *file) {
    struct winsize size;
    if (!isatty(fileno(file)) || ioctl(fileno(file), TIOCGWINSZ, &size) != 0) {
        return (spi_console){0};
    }
    return (spi_console){.present = true,
                         .obeys_escapes = strcmp(spi_text_or_empty(getenv("TERM")), "dumb") != 0,
                         .columns = size.ws_col,
                         .rows = size.ws_row};
}

/* By name rather than by setlocale, since containers often name a locale that they lack. */
bool spi_console_takes_unicode(void) {
    static const char *const names[] = {"LC_ALL", "LC_CTYPE", "LANG"};
    for (size_t i = 0; i < SPI_COUNT(names); i++) {
        const char *locale = spi_text_or_empty(getenv(names[i]));
        if (*locale) {
            return strcasestr(locale, "utf-8") || strcasestr(locale, "utf8");
        }
    }
    return false;
}

/* In a locale of our own: the user's may not be installed, and would change how numbers read. */
int spi_console_width_of(uint32_t code) {
    static locale_t utf8;
    if (!utf8) {
        utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    }
    locale_t before = uselocale(utf8);
    int width = wcwidth((wchar_t)code);
    uselocale(before);
    return width < 0 ? 1 : width;
}

int spi_console_print(FILE *file, const char *format, va_list arguments) {
    return vfprintf(file, format, arguments) < 0 ? errno : 0;
}

int spi_console_flush(FILE *file) {
    return fflush(file) != 0 ? errno : 0;
}
