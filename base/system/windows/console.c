#include "base/system/console.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <windows.h>

#include "base/memory.h"
#include "base/system/windows/wide.h"

/* What has been printed to a console and not yet written: at most a line. A console is written in
 * UTF-16, so that its code page, which the shell shares, neither matters nor changes. */
static struct {
    HANDLE console;
    wchar_t text[1024];
    DWORD count;
} pending;

static HANDLE handle_of(FILE *file) {
    return (HANDLE)_get_osfhandle(_fileno(file)); /* NOLINT(performance-no-int-to-ptr) */
}

static bool is_console(FILE *file) {
    DWORD mode = 0;
    return _isatty(_fileno(file)) && GetConsoleMode(handle_of(file), &mode);
}

void spi_console_prepare(void) {
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    /* At a keyboard, Ctrl-Z must still end the input. */
    if (!is_console(stdin)) {
        _setmode(_fileno(stdin), _O_BINARY);
    }
}

spi_console spi_console_of(FILE *file) {
    HANDLE handle = handle_of(file);
    DWORD mode = 0;
    spi_console console = {.present = GetConsoleMode(handle, &mode)};
    CONSOLE_SCREEN_BUFFER_INFO screen;
    if (console.present && GetConsoleScreenBufferInfo(handle, &screen)) {
        console.obeys_escapes = SetConsoleMode(handle, mode | ENABLE_PROCESSED_OUTPUT |
                                                           ENABLE_VIRTUAL_TERMINAL_PROCESSING);
        console.columns = screen.srWindow.Right - screen.srWindow.Left + 1;
        console.rows = screen.srWindow.Bottom - screen.srWindow.Top + 1;
    }
    return console;
}

bool spi_console_takes_unicode(void) {
    return true;
}

/* Windows has no call for it, so these are the blocks that names are written in. */
int spi_console_width_of(uint32_t code) {
    static const struct {
        uint32_t first;
        uint32_t last;
        int width;
    } blocks[] = {
        {0x0300, 0x036F, 0},                        /* accents */
        {0x1100, 0x115F, 2},                        /* Korean, in parts */
        {0x1160, 0x11FF, 0},   {0x200B, 0x200F, 0}, /* joiners */
        {0x3099, 0x309A, 0},                        /* Japanese voicing marks */
        {0x2E80, 0xA4CF, 2},                        /* Chinese and Japanese */
        {0xAC00, 0xD7A3, 2},                        /* Korean */
        {0xF900, 0xFAFF, 2},                        /* more ideographs */
        {0xFE00, 0xFE0F, 0},                        /* variation selectors */
        {0xFF01, 0xFF60, 2},                        /* full-width forms */
        {0x1F300, 0x1FAFF, 2},                      /* emoji */
        {0x20000, 0x3FFFD, 2},                      /* rare ideographs */
    };
    for (size_t i = 0; i < SPI_COUNT(blocks); i++) {
        if (code >= blocks[i].first && code <= blocks[i].last) {
            return blocks[i].width;
        }
    }
    return 1;
}

static bool write_pending(void) {
    DWORD count = pending.count;
    pending.count = 0;
    return count == 0 || WriteConsoleW(pending.console, pending.text, count, &count, NULL);
}

static bool write_console(HANDLE console, const char *text) {
    wchar_t *wide = spi_widen(text);
    bool written = wide && (console == pending.console || write_pending());
    pending.console = console;
    for (const wchar_t *unit = wide; written && *unit; unit++) {
        pending.text[pending.count++] = *unit;
        bool full = pending.count >= SPI_COUNT(pending.text) - 1 && !IS_HIGH_SURROGATE(*unit);
        written = (*unit != L'\n' && !full) || write_pending();
    }
    free(wide);
    return written;
}

/* The C library has EINVAL for a pipe whose reader has left. */
static int failure_of(FILE *file) {
    int cause = errno;
    return GetFileType(handle_of(file)) == FILE_TYPE_PIPE ? EPIPE : cause;
}

int spi_console_print(FILE *file, const char *format, va_list arguments) {
    char *text = NULL;
    if (vasprintf(&text, format, arguments) < 0) {
        return ENOMEM;
    }
    int failure = 0;
    if (is_console(file)) {
        failure = write_console(handle_of(file), text) ? 0 : EIO;
    } else if (fputs(text, file) == EOF || (file == stderr && fflush(file) != 0)) {
        failure = failure_of(file);
    }
    free(text);
    return failure;
}

int spi_console_flush(FILE *file) {
    if (!write_pending()) {
        return EIO;
    }
    return fflush(file) != 0 ? failure_of(file) : 0;
}
