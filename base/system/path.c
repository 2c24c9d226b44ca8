#include "base/system/path.h"

#include <string.h>

#include "base/system/files.h"

bool spi_path_is_separator(char c) {
    return c != '\0' && strchr(spi_path_separators, c);
}

const char *spi_path_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !spi_path_is_separator(name[-1])) {
        name--;
    }
    return name;
}

/* Where there is a choice, a folder that was written with slashes gets another. */
char *spi_path_join(const char *folder, const char *name) {
    const char *separator = strchr(folder, '/') ? "/" : spi_path_separators;
    int lacks_one = *spi_path_name(folder) != '\0';
    char *path = NULL;
    return asprintf(&path, "%s%.*s%s", folder, lacks_one, separator, name) < 0 ? NULL : path;
}

char *spi_path_beside(const char *path, const char *name) {
    int folder_size = (int)(spi_path_name(path) - path);
    char *beside = NULL;
    return asprintf(&beside, "%.*s%s", folder_size, path, name) < 0 ? NULL : beside;
}
