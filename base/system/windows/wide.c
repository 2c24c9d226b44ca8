#include "base/system/windows/wide.h"

#include <errno.h>
#include <stdlib.h>
#include <windows.h>

wchar_t *spi_widen(const char *text) {
    int count = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = calloc((size_t)count + 1, sizeof *wide);
    if (wide) {
        MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, count);
    }
    return wide;
}

char *spi_narrow(const wchar_t *text) {
    int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *narrow = calloc((size_t)size + 1, 1);
    if (narrow) {
        WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, size, NULL, NULL);
    }
    return narrow;
}

static wchar_t *lengthen(const wchar_t *full) {
    const wchar_t *prefix = L"\\\\?\\";
    if (wcsncmp(full, prefix, 4) == 0 || wcsncmp(full, L"\\\\.\\", 4) == 0) {
        prefix = L"";
    } else if (wcsncmp(full, L"\\\\", 2) == 0) {
        prefix = L"\\\\?\\UNC";
        full++;
    }
    wchar_t *path = calloc(wcslen(prefix) + wcslen(full) + 1, sizeof *path);
    if (path) {
        wcscpy(path, prefix);
        wcscat(path, full);
    }
    return path;
}

wchar_t *spi_widen_path(const char *path) {
    enum {
        LONGEST = 32768
    };
    wchar_t *given = spi_widen(path);
    if (!given) {
        return NULL;
    }
    wchar_t full[LONGEST];
    DWORD count = GetFullPathNameW(given, LONGEST, full, NULL);
    free(given);
    if (count == 0 || count >= LONGEST) {
        errno = *path ? ENAMETOOLONG : ENOENT;
        return NULL;
    }
    return lengthen(full);
}
