#include "base/system/files.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include "base/memory.h"
#include "base/system/path.h"
#include "base/system/windows/wide.h"

enum {
    SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
};

/* The colon is a drive's, as in C:walk.bvh. */
const char spi_path_separators[] = "\\/:";

/* ---- Failures -------------------------------------------------------------------------------- */

static const struct {
    DWORD code;
    int number;
} CAUSES[] = {
    {ERROR_FILE_NOT_FOUND, ENOENT},    {ERROR_PATH_NOT_FOUND, ENOENT},
    {ERROR_INVALID_DRIVE, ENOENT},     {ERROR_NOT_READY, ENOENT},
    {ERROR_BAD_NETPATH, ENOENT},       {ERROR_BAD_NET_NAME, ENOENT},
    {ERROR_BAD_PATHNAME, ENOENT},      {ERROR_INVALID_NAME, EILSEQ},
    {ERROR_DIRECTORY, ENOTDIR},        {ERROR_ACCESS_DENIED, EACCES},
    {ERROR_LOGON_FAILURE, EACCES},     {ERROR_WRITE_PROTECT, EROFS},
    {ERROR_SHARING_VIOLATION, EBUSY},  {ERROR_LOCK_VIOLATION, EBUSY},
    {ERROR_FILE_EXISTS, EEXIST},       {ERROR_DISK_FULL, ENOSPC},
    {ERROR_NOT_ENOUGH_MEMORY, ENOMEM}, {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG},
};

/* Passes on a system call's success, and puts the cause of its failure in errno. */
static bool check(BOOL succeeded) {
    if (succeeded) {
        return true;
    }
    DWORD code = GetLastError();
    errno = EIO;
    for (size_t i = 0; i < SPI_COUNT(CAUSES); i++) {
        if (CAUSES[i].code == code) {
            errno = CAUSES[i].number;
        }
    }
    return false;
}

const char *spi_file_failure(void) {
    switch (errno) {
    case EBUSY:
        return "another program has it open";
    case EILSEQ:
        return "Windows allows none of < > : \" | ? * in a name";
    default:
        return strerror(errno);
    }
}

/* ---- Asking ---------------------------------------------------------------------------------- */

/* Of a file or a folder, or NULL. */
static HANDLE open_handle(const char *path, DWORD access, DWORD disposition, DWORD flags) {
    wchar_t *wide = spi_widen_path(path);
    if (!wide) {
        return NULL;
    }
    HANDLE handle = CreateFileW(wide, access, SHARE_ALL, NULL, disposition, flags, NULL);
    bool opened = check(handle != INVALID_HANDLE_VALUE);
    free(wide);
    return opened ? handle : NULL;
}

static HANDLE open_to_ask(const char *path) {
    return open_handle(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

/* It is told by its name, since to open a pipe is to use it up. */
static bool is_device(const char *path) {
    wchar_t *wide = spi_widen_path(path);
    bool is = wide && wcsncmp(wide, L"\\\\.\\", 4) == 0 && !wcschr(wide, L':');
    free(wide);
    return is;
}

static bool describe(const char *path, BY_HANDLE_FILE_INFORMATION *about) {
    HANDLE handle = is_device(path) ? NULL : open_to_ask(path);
    if (!handle) {
        return false;
    }
    bool described = check(GetFileInformationByHandle(handle, about));
    CloseHandle(handle);
    return described;
}

spi_file_facts spi_file_examine(const char *path) {
    BY_HANDLE_FILE_INFORMATION about;
    if (is_device(path)) {
        return (spi_file_facts){SPI_FILE_STREAM};
    }
    if (!describe(path, &about)) {
        return (spi_file_facts){SPI_FILE_UNKNOWN};
    }
    if (about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) {
        return (spi_file_facts){SPI_FILE_FOLDER};
    }
    return (spi_file_facts){SPI_FILE_REGULAR,
                            (uint64_t)about.nFileSizeHigh << 32 | about.nFileSizeLow};
}

bool spi_file_is_writable(const char *path) {
    if (is_device(path)) {
        return true;
    }
    HANDLE handle = open_handle(path, GENERIC_WRITE | DELETE, OPEN_EXISTING, 0);
    return handle && CloseHandle(handle);
}

static bool resolve_alike(const char *path, const char *other) {
    char *first = spi_file_resolve(path);
    char *second = spi_file_resolve(other);
    bool alike = first && second && spi_file_names_match(first, second);
    free(first);
    free(second);
    return alike;
}

bool spi_files_are_same(const char *path, const char *other) {
    BY_HANDLE_FILE_INFORMATION first;
    BY_HANDLE_FILE_INFORMATION second;
    if (!describe(path, &first) || !describe(other, &second)) {
        return false;
    }
    /* Some network and virtual drives do not number their files. */
    if ((first.nFileIndexHigh | first.nFileIndexLow) == 0) {
        return resolve_alike(path, other);
    }
    return first.dwVolumeSerialNumber == second.dwVolumeSerialNumber &&
           first.nFileIndexHigh == second.nFileIndexHigh &&
           first.nFileIndexLow == second.nFileIndexLow;
}

/* As full paths, from which Windows has dropped any last dots and spaces. */
bool spi_file_names_match(const char *name, const char *other) {
    wchar_t *first = spi_widen_path(name);
    wchar_t *second = spi_widen_path(other);
    bool match = first && second && CompareStringOrdinal(first, -1, second, -1, TRUE) == CSTR_EQUAL;
    free(first);
    free(second);
    return match;
}

char *spi_file_resolve(const char *path) {
    HANDLE handle = open_to_ask(path);
    if (!handle) {
        return NULL;
    }
    DWORD count = GetFinalPathNameByHandleW(handle, NULL, 0, 0);
    wchar_t *wide = NULL;
    if (count == 0) { /* as on a RAM disk, where the path as given must do */
        wide = spi_widen_path(path);
    } else if ((wide = calloc((size_t)count + 1, sizeof *wide))) {
        GetFinalPathNameByHandleW(handle, wide, count + 1, 0);
    }
    CloseHandle(handle);
    char *resolved = wide ? spi_narrow(wide) : NULL;
    free(wide);
    return resolved;
}

/* ---- Listing --------------------------------------------------------------------------------- */

static bool visit_entry(const WIN32_FIND_DATAW *entry, spi_name_visitor *visit, void *user) {
    char name[3 * MAX_PATH];
    WideCharToMultiByte(CP_UTF8, 0, entry->cFileName, -1, name, sizeof name, NULL, NULL);
    return name[0] == '.' || entry->dwFileAttributes & FILE_ATTRIBUTE_HIDDEN || visit(user, name);
}

static bool list_matches(const char *pattern, spi_name_visitor *visit, void *user) {
    wchar_t *wide = spi_widen_path(pattern);
    if (!wide) {
        return false;
    }
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(wide, &entry);
    bool found = search != INVALID_HANDLE_VALUE;
    bool listed = check(found || GetLastError() == ERROR_FILE_NOT_FOUND);
    free(wide);
    if (found) {
        while (visit_entry(&entry, visit, user) && FindNextFileW(search, &entry)) {
        }
        FindClose(search);
    }
    return listed;
}

bool spi_folder_list(const char *folder, spi_name_visitor *visit, void *user) {
    char *pattern = spi_path_join(folder, "*");
    bool listed = pattern && list_matches(pattern, visit, user);
    free(pattern);
    return listed;
}

bool spi_pattern_list(const char *path, spi_name_visitor *visit, void *user) {
    if (!strpbrk(spi_path_name(path), "*?")) {
        return false;
    }
    list_matches(path, visit, user);
    return true;
}

/* ---- Reading and writing --------------------------------------------------------------------- */

static FILE *stream_of(HANDLE handle, const char *mode) {
    if (!handle) {
        return NULL;
    }
    int descriptor = _open_osfhandle((intptr_t)handle, _O_BINARY);
    if (descriptor < 0) {
        CloseHandle(handle);
        return NULL;
    }
    FILE *file = _fdopen(descriptor, mode);
    if (!file) {
        _close(descriptor);
    }
    return file;
}

FILE *spi_file_open(const char *path) {
    if (spi_file_examine(path).kind == SPI_FILE_FOLDER) {
        errno = EISDIR;
        return NULL;
    }
    return stream_of(open_handle(path, GENERIC_READ, OPEN_EXISTING, 0), "rb");
}

FILE *spi_file_create(const char *path) {
    DWORD disposition = is_device(path) ? OPEN_EXISTING : CREATE_ALWAYS;
    return stream_of(open_handle(path, GENERIC_WRITE, disposition, 0), "wb");
}

/* It takes its permissions from the folder. */
FILE *spi_file_create_draft(char *draft, const char *place) {
    (void)place;
    char *ending = draft + strlen(draft) - strlen("XXXXXX");
    HANDLE handle = NULL;
    DWORD number = GetCurrentProcessId();
    do {
        (void)sprintf(ending, "%06lx", number++ & 0xFFFFFF);
        handle = open_handle(draft, GENERIC_WRITE, CREATE_NEW, 0);
    } while (!handle && errno == EEXIST);
    return stream_of(handle, "wb");
}

bool spi_file_sync(FILE *file) {
    return _commit(_fileno(file)) == 0;
}

/* A virus scanner or an indexer may hold a new file for a moment. */
static bool move_patiently(const wchar_t *from, const wchar_t *to) {
    enum {
        ATTEMPTS = 20,
        PAUSE_MILLISECONDS = 50
    };
    for (int attempt = 1; !check(MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING)); attempt++) {
        if (attempt == ATTEMPTS || (errno != EBUSY && errno != EACCES)) {
            return false;
        }
        Sleep(PAUSE_MILLISECONDS);
    }
    return true;
}

bool spi_file_replace(const char *place, const char *draft) {
    wchar_t *from = spi_widen_path(draft);
    wchar_t *to = spi_widen_path(place);
    bool replaced = from && to && move_patiently(from, to);
    free(from);
    free(to);
    return replaced;
}

bool spi_file_remove(const char *path) {
    wchar_t *wide = spi_widen_path(path);
    bool removed = wide && check(DeleteFileW(wide));
    free(wide);
    return removed;
}

/* It stays in the system's cache, and is gone once it is closed. */
static FILE *open_scratch(void) {
    wchar_t folder[MAX_PATH + 1];
    wchar_t path[MAX_PATH];
    if (!check(GetTempPathW(SPI_COUNT(folder), folder) &&
               GetTempFileNameW(folder, L"six", 0, path))) {
        return NULL;
    }
    return _wfopen(path, L"w+bTD");
}

static char *read_back(FILE *file) {
    long size = ftell(file);
    if (size < 0 || ferror(file) || fseek(file, 0, SEEK_SET) != 0) {
        return NULL;
    }
    char *text = calloc((size_t)size + 1, 1);
    if (text && fread(text, 1, (size_t)size, file) < (size_t)size) {
        free(text);
        return NULL;
    }
    return text;
}

char *spi_file_capture(void (*fill)(FILE *file, const void *content), const void *content) {
    FILE *file = open_scratch();
    if (!file) {
        return NULL;
    }
    fill(file, content);
    char *text = read_back(file);
    (void)fclose(file);
    return text;
}
