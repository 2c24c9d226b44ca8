#include "client/cli/review/review.h"

#include <jansson.h>

#include "base/system/files.h"
#include "client/cli/plot/output_file.h"
#include "client/cli/review/export.h"
#include "client/cli/review/sheet.h"

size_t spi_review_file_count(const spi_review_files *files) {
    return files->marks.count + (files->sheet != NULL);
}

const char *spi_review_file(const spi_review_files *files, size_t index) {
    return index < files->marks.count ? files->marks.items[index] : files->sheet;
}

static bool first_files_spare(const spi_review_files *files, size_t count, const char *path,
                              spi_error *error) {
    for (size_t i = 0; path && i < count; i++) {
        if (spi_output_files_clash(spi_review_file(files, i), path)) {
            return spi_fail(error, "%s would overwrite %s; give another file",
                            i < files->marks.count ? "--marks" : "--sheet", path);
        }
    }
    return true;
}

bool spi_review_spares(const spi_review_files *files, const char *path, spi_error *error) {
    return first_files_spare(files, spi_review_file_count(files), path, error);
}

/* A profile is a JSON object, where marks are a list. */
static bool holds_profile(const char *path) {
    FILE *file = spi_file_examine(path).kind == SPI_FILE_REGULAR ? spi_file_open(path) : NULL;
    if (!file) {
        return false;
    }
    json_t *content = json_loadf(file, 0, NULL);
    (void)fclose(file);
    bool holds = json_is_object(content);
    json_decref(content);
    return holds;
}

static bool check_marks_name(const char *path, spi_error *error) {
    if (!spi_export_knows(path)) {
        return spi_fail(error, "--marks cannot tell the format of %s; end it in .csv or .json",
                        path);
    }
    return !holds_profile(path) ||
           spi_fail(error,
                    "--marks would overwrite %s, which seems to be a profile; give another file",
                    path);
}

/* With the name forgotten, `--sheet *.fbx` would cost a clip. */
static bool check_sheet_name(const char *path, spi_error *error) {
    return spi_output_file_is(path, ".html") || spi_output_file_is(path, ".htm") ||
           spi_fail(error, "--sheet writes a web page, not %s; end its name in .html", path);
}

bool spi_review_check_names(const spi_review_files *files, spi_error *error) {
    bool sound = !files->sheet || check_sheet_name(files->sheet, error);
    for (size_t i = 0; sound && i < files->marks.count; i++) {
        sound = check_marks_name(files->marks.items[i], error);
    }
    for (size_t i = 0; sound && i < spi_review_file_count(files); i++) {
        sound = first_files_spare(files, i, spi_review_file(files, i), error);
    }
    return sound;
}

bool spi_review_check_writable(const spi_review_files *files, spi_error *error) {
    bool writable = true;
    for (size_t i = 0; writable && i < spi_review_file_count(files); i++) {
        writable = spi_output_file_check(spi_review_file(files, i), error);
    }
    return writable;
}

bool spi_review_write(const spi_review_files *files, const spi_calibration *calibration,
                      const spi_profile *profile, const char *profile_path,
                      spi_collection *collection, spi_error *error) {
    size_t count = calibration->clip_count;
    spi_marks *clips = spi_allocate_zeroed(NULL, count, sizeof *clips);
    if (!clips) {
        return spi_fail(error, "there is no memory for the marks");
    }
    for (size_t i = 0; i < count; i++) {
        clips[i] = spi_marks_of(&calibration->clips[i], profile);
    }
    bool written = true;
    for (size_t i = 0; written && i < files->marks.count; i++) {
        written = spi_export_write(files->marks.items[i], clips, count, error);
    }
    spi_sheet sheet = {clips, count, profile, profile_path};
    written =
        written && (!files->sheet || spi_sheet_write(files->sheet, &sheet, collection, error));
    spi_release(NULL, clips);
    return written;
}
