/* Files and folders. Every path is UTF-8, and every file is read and written as bytes. What fails
 * leaves its cause in errno. */
#ifndef SPI_BASE_SYSTEM_FILES_H
#define SPI_BASE_SYSTEM_FILES_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Each may stand between the parts of a path. The first is the usual one. */
extern const char spi_path_separators[];

/* errno, in words. */
const char *spi_file_failure(void);

/* ---- Asking ---------------------------------------------------------------------------------- */

typedef enum spi_file_kind {
    SPI_FILE_UNKNOWN, /* it is absent or out of reach, as errno says */
    SPI_FILE_REGULAR,
    SPI_FILE_FOLDER,
    SPI_FILE_STREAM, /* a pipe or a device */
} spi_file_kind;

typedef struct spi_file_facts {
    spi_file_kind kind;
    uint64_t size;
} spi_file_facts;

/* Follows links. */
spi_file_facts spi_file_examine(const char *path);

/* Of one that exists. */
bool spi_file_is_writable(const char *path);

/* Whether both exist and are one file or folder, by whatever links and spellings. */
bool spi_files_are_same(const char *path, const char *other);

/* Whether the two, in one folder, would name one file. */
bool spi_file_names_match(const char *name, const char *other);

/* The absolute path with no link in it, which the caller frees; or NULL. */
char *spi_file_resolve(const char *path);

/* ---- Listing --------------------------------------------------------------------------------- */

/* Gets a name with no folder, which lasts only for the call. Returns whether to go on. */
typedef bool spi_name_visitor(void *user, const char *name);

/* Visits what is not hidden, in any order. Fails only if the folder cannot be read. */
bool spi_folder_list(const char *folder, spi_name_visitor *visit, void *user);

/* The same for what fits a path with * or ? in its last part, on a system whose shells leave those
 * to us. Returns false, with no visit, if `path` is no such pattern. */
bool spi_pattern_list(const char *path, spi_name_visitor *visit, void *user);

/* ---- Reading and writing --------------------------------------------------------------------- */

FILE *spi_file_open(const char *path);

/* Empties one that exists. */
FILE *spi_file_create(const char *path);

/* Creates a file that is to take the place of `place`. It is named by `draft`, whose ending XXXXXX
 * is filled in. */
FILE *spi_file_create_draft(char *draft, const char *place);

/* Waits until what has been flushed is on the disk. */
bool spi_file_sync(FILE *file);

/* In one step, whether or not `place` exists. */
bool spi_file_replace(const char *place, const char *draft);

bool spi_file_remove(const char *path);

/* What `fill` writes, as a text that the caller frees; or NULL. */
char *spi_file_capture(void (*fill)(FILE *file, const void *content), const void *content);

#endif
