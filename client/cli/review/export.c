#include "client/cli/review/export.h"

#include <jansson.h>
#include <string.h>

#include "client/cli/calibrate/report.h"
#include "client/cli/plot/output_file.h"

enum {
    DIGITS = 6 /* a millisecond in ten minutes */
};

static const char *const COLUMNS[] = {"clip",     "mark",       "part",      "number",     "time",
                                      "end_time", "frame",      "end_frame", "frame_rate", "kind",
                                      "strength", "confidence", "corrected", "file"};

/* ---- Rows ------------------------------------------------------------------------------------ */

/* Takes `cells`, which are the mark's own. A column that it has no use for is null. */
static bool add_row(json_t *rows, const spi_marks *marks, json_t *cells) {
    const spi_calibrated_clip *clip = marks->clip;
    json_t *shared = json_pack("{ss sf so}", "clip", clip->name, "frame_rate",
                               clip->footfalls.frame_rate, "file", spi_path_json(clip->path));
    json_t *row = json_object();
    bool whole = json_object_update(cells, shared) == 0;
    for (size_t i = 0; whole && i < SPI_COUNT(COLUMNS); i++) {
        json_t *cell = json_object_get(cells, COLUMNS[i]);
        whole = json_object_set(row, COLUMNS[i], cell ? cell : json_null()) == 0;
    }
    json_decref(shared);
    json_decref(cells);
    return json_array_append_new(rows, row) == 0 && whole;
}

static json_t *verdict_cells(const spi_marks *marks) {
    return json_pack("{ss sf sb}", "mark",
                     marks->verdict == SPI_NO_ATTACK ? "no_attack" : "undecided", "confidence",
                     marks->confidence, "corrected", marks->corrected);
}

static json_t *hit_cells(const spi_marks *marks, size_t index) {
    const sp_hit *hit = &marks->hits[index];
    spi_frames frames = spi_marks_window(marks, hit);
    return json_pack("{ss ss si sf sf sI sI sf sf sb}", "mark", "hit", "part", hit->region,
                     "number", (int)index + 1, "time", hit->open, "end_time", hit->close, "frame",
                     (json_int_t)frames.open, "end_frame", (json_int_t)frames.close, "strength",
                     hit->strength, "confidence", marks->confidence, "corrected", marks->corrected);
}

static json_t *footfall_cells(const spi_clip_footfall *footfall) {
    return json_pack(
        "{ss ss sf sI ss? so}", "mark", footfall->down ? "foot_down" : "foot_up", "part",
        footfall->foot, "time", footfall->time, "frame", (json_int_t)footfall->frame, "kind",
        spi_clip_footfall_kind(footfall), "strength",
        footfall->down ? json_real(round(footfall->strength * 100.0) / 100) : json_null());
}

static bool add_clip(json_t *rows, const spi_marks *marks) {
    const spi_clip_footfalls *footfalls = &marks->clip->footfalls;
    bool added = marks->verdict == SPI_ATTACK || add_row(rows, marks, verdict_cells(marks));
    for (size_t i = 0; added && i < marks->hit_count; i++) {
        added = add_row(rows, marks, hit_cells(marks, i));
    }
    for (size_t i = 0; added && i < footfalls->count; i++) {
        added = add_row(rows, marks, footfall_cells(&footfalls->items[i]));
    }
    return added;
}

/* ---- Formats --------------------------------------------------------------------------------- */

/* A spreadsheet runs a cell that begins like a formula, even in quotes, but not after an
 * apostrophe.
 */
static void put_csv_text(FILE *file, const char *text) {
    bool like_formula = strspn(text + strspn(text, " "), "=+-@\t\r") > 0;
    bool quoted = like_formula || strpbrk(text, "\",;\t\r\n");
    (void)fprintf(file, "%s%s", quoted ? "\"" : "", like_formula ? "'" : "");
    for (; *text; text++) {
        (void)fprintf(file, "%s%c", *text == '"' ? "\"" : "", *text);
    }
    (void)fputs(quoted ? "\"" : "", file);
}

static void put_csv_cell(FILE *file, const json_t *cell) {
    if (json_is_string(cell)) {
        put_csv_text(file, json_string_value(cell));
    } else if (json_is_real(cell)) {
        (void)fprintf(file, "%.*g", DIGITS, json_real_value(cell));
    } else if (!json_is_null(cell)) {
        (void)json_dumpf(cell, file, JSON_ENCODE_ANY);
    }
}

static const char *after_column(size_t column) {
    return column + 1 < SPI_COUNT(COLUMNS) ? "," : "\n";
}

static void write_csv(FILE *file, const void *rows) {
    for (size_t i = 0; i < SPI_COUNT(COLUMNS); i++) {
        (void)fprintf(file, "%s%s", COLUMNS[i], after_column(i));
    }
    for (size_t row = 0; row < json_array_size(rows); row++) {
        for (size_t i = 0; i < SPI_COUNT(COLUMNS); i++) {
            put_csv_cell(file, json_object_get(json_array_get(rows, row), COLUMNS[i]));
            (void)fputs(after_column(i), file);
        }
    }
}

static void write_json(FILE *file, const void *rows) {
    (void)json_dumpf(rows, file, JSON_INDENT(1) | JSON_REAL_PRECISION(DIGITS));
    (void)fputc('\n', file);
}

bool spi_export_knows(const char *path) {
    return spi_output_file_is(path, ".csv") || spi_output_file_is(path, ".json");
}

bool spi_export_write(const char *path, const spi_marks *clips, size_t count, spi_error *error) {
    json_t *rows = json_array();
    bool whole = rows != NULL;
    for (size_t i = 0; whole && i < count; i++) {
        whole = add_clip(rows, &clips[i]);
    }
    bool written =
        (whole || spi_fail(error, "there is no memory for the marks")) &&
        spi_output_file_write(path, spi_output_file_is(path, ".csv") ? write_csv : write_json, rows,
                              error);
    json_decref(rows);
    return written;
}
